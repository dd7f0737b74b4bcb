package chunklab.region;

import chunklab.disk.LockedFile;
import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The half of a {@link RegionFile} that writes: its lock, its protocol, and whether a write has failed. */
final class RegionWriter implements Closeable {
    final WriteProtocol protocol;
    private final Sectors sectors;
    private final SoleWriter claims;
    private final boolean ownsClaims;

    /** Set during each write, and left set by one that throws: what reached the disk is then unknown. */
    private boolean failed;

    RegionWriter(Sectors sectors, @Nullable SoleWriter shared) {
        WriteMode mode = sectors.options.writes();
        this.sectors = sectors;
        this.claims = shared != null ? shared : new SoleWriter(sectors.disk);
        this.ownsClaims = shared == null;
        this.protocol = mode == WriteMode.BATCHED
                ? new BatchedWrites(sectors, new RecordReader(sectors))
                : new OrderedWrites(sectors, mode == WriteMode.SYNC);
    }

    /** @param checked whether a commit has looked for other writers since these changes were asked for */
    void commit(Map<ChunkPos, Optional<Payload>> changes, boolean checked) throws IOException {
        checkNotFailed();
        if (changes.values().stream().allMatch(Optional::isEmpty) && isBlank()) {
            return;
        }
        if (!checked || sectors.lock == null) {
            checkIsTheOnlyWriter();
        }
        boolean wiped =
                !sectors.isWritable() && !new UnlistedRecords(sectors).wiped().isEmpty();
        failed = true;
        if (wiped) {
            KeptAside.copy(sectors.disk, sectors.path);
        }
        protocol.commit(changes);
        failed = false;
    }

    private void checkIsTheOnlyWriter() throws IOException {
        lock();
        sectors.locked().renew();
        if (sectors.options.writes() != WriteMode.UNSYNCED) {
            // An unsynced write promises nothing before its flush, which checks this then.
            sectors.locked().checkIsInPlace();
        }
    }

    void flush() throws IOException {
        boolean failedBefore = failed;
        failed = true;
        protocol.flush();
        failed = failedBefore;
    }

    /** Whether there is nothing to delete or to recreate, so that no lock need be taken and no file made. */
    boolean isBlank() throws IOException {
        if (sectors.lock == null) {
            sectors.refresh();
        }
        return sectors.isBlank() && !sectors.isWritable();
    }

    /**
     * Makes this the file's one writer, with a header that is up to date. One that is refused holds nothing, and may
     * try again. Once it is the writer, this checks for a program that heeds no lock.
     */
    void lock() throws IOException {
        if (sectors.lock != null) {
            checkLocations(0, RegionPos.CHUNKS);
            return;
        }
        LockedFile taken = null;
        try {
            taken = claims.lock(sectors.path);
            sectors.refresh();
            taken.checkIsInPlace();
            sectors.lock = taken;
        } catch (IOException refused) {
            try (SoleWriter own = ownsClaims ? claims : null;
                    LockedFile file = taken) {
                throw refused;
            }
        }
    }

    /** Throws unless these slots lead where this writer left them. After a failed write, nobody can say. */
    void checkLocations(int firstSlot, int slots) throws IOException {
        if (!failed && sectors.disk.isReal(sectors.path)) {
            int from = firstSlot * Integer.BYTES;
            int count = slots * Integer.BYTES;
            byte[] onDisk = Arrays.copyOf(sectors.file().readUpTo(from, count), count);
            if (!Arrays.equals(sectors.header.bytes(), from, from + count, onDisk, 0, count)) {
                throw sectors.locked().changedByAnother();
            }
        }
    }

    void checkNotFailed() throws IOException {
        if (failed) {
            throw new IOException(sectors.path + ": an earlier write failed; close it, and open the file again");
        }
    }

    /** Flushes, and lets go of the file even if that fails. */
    @Override
    public void close() throws IOException {
        try (SoleWriter own = ownsClaims ? claims : null;
                sectors) {
            protocol.flush();
        }
    }
}
