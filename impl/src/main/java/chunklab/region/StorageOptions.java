package chunklab.region;

import chunklab.disk.Disk;
import java.time.InstantSource;

/**
 * The policies of a region store.
 *
 * @param compression for new writes; reads honour each chunk's own
 * @param clock for the header's timestamps
 */
public record StorageOptions(
        Compression compression, DeflateEngine engine, WriteMode writes, Disk disk, InstantSource clock) {

    /** The library's own choices: libdeflate and batched writes. */
    public static StorageOptions defaults() {
        return new StorageOptions(
                Compression.DEFLATE, DeflateEngine.LIBDEFLATE, WriteMode.BATCHED, Disk.real(), InstantSource.system());
    }

    /** What a dedicated server does: the JDK's deflate and DSYNC writes. */
    public static StorageOptions game() {
        return defaults().with(DeflateEngine.JDK).with(WriteMode.SYNC);
    }

    public StorageOptions with(Compression compression) {
        return new StorageOptions(compression, engine, writes, disk, clock);
    }

    public StorageOptions with(DeflateEngine engine) {
        return new StorageOptions(compression, engine, writes, disk, clock);
    }

    public StorageOptions with(WriteMode writes) {
        return new StorageOptions(compression, engine, writes, disk, clock);
    }

    public StorageOptions with(Disk disk) {
        return new StorageOptions(compression, engine, writes, disk, clock);
    }

    public StorageOptions with(InstantSource clock) {
        return new StorageOptions(compression, engine, writes, disk, clock);
    }
}
