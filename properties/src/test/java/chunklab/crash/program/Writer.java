package chunklab.crash.program;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;

/**
 * Small programs that write a region, each in one way. They use nothing of chunklab. At the start chunk 0 is in sector 2,
 * chunk 1 is in sector 3, and sector 4 is free and holds an older copy of chunk 0.
 */
final class Writer {
    private static final int SECTOR = 4096;

    private final Path folder;
    private final Path region;
    private final Path temporary;
    private final FileChannel file;

    private Writer(Path world) throws IOException {
        this.folder = world.resolve("region");
        this.region = folder.resolve("r.0.0.mca");
        this.temporary = folder.resolve("next");
        this.file = FileChannel.open(region, READ, WRITE);
    }

    static void createWorld(Path world) throws IOException {
        byte[] start = Arrays.copyOf(whole(0), 5 * SECTOR);
        ByteBuffer.wrap(start).put(4 * SECTOR, record(0, -1));
        Files.write(Files.createDirectories(world.resolve("region")).resolve("r.0.0.mca"), start);
    }

    /** After the world come the steps, such as {@code record:0:5}, which writes chunk 0 to sector 5. */
    public static void main(String[] arguments) throws IOException {
        Writer writer = new Writer(Path.of(arguments[0]));
        for (int step = 1; step < arguments.length; step++) {
            String[] words = (arguments[step] + ":0:0").split(":", -1);
            writer.take(words[0], Integer.parseInt(words[1]), Integer.parseInt(words[2]), step);
        }
    }

    private void take(String step, int chunk, int sector, int version) throws IOException {
        long at = (long) sector * SECTOR;
        byte[] entry =
                ByteBuffer.allocate(4).putInt(sector == 0 ? 0 : sector << 8 | 1).array();
        switch (step) {
            case "record" -> write(record(chunk, version), at);
            case "long" ->
                write(ByteBuffer.wrap(record(chunk, version)).putInt(SECTOR).array(), at);
            case "same" -> write(record(chunk, -1), at);
            case "plain" -> write(record(3, nbt(chunk, version)), at);
            case "recompressed" -> write(record(3, nbt(chunk, 0)), at);
            case "custom" -> write(record(127, nbt(chunk, version)), at);
            case "halves", "plainHalves" -> {
                byte[] record = step.equals("halves") ? record(chunk, version) : record(3, nbt(chunk, version));
                write(Arrays.copyOf(record, 600), at);
                write(Arrays.copyOfRange(record, 600, SECTOR), at + 600);
            }
            case "entry" -> write(entry, 4L * chunk);
            case "stub" -> write(record(128 + 2, new byte[0]), at);
            case "sidecar" -> Files.write(temporary, deflated(nbt(chunk, version)));
            case "nameSidecar" -> Files.move(temporary, folder.resolve("c.0.0.mcc"), StandardCopyOption.ATOMIC_MOVE);
            case "dsync" -> {
                try (FileChannel synced = FileChannel.open(region, WRITE, DSYNC)) {
                    synced.write(ByteBuffer.wrap(record(chunk, version)), at);
                    synced.write(ByteBuffer.wrap(entry), 4L * chunk);
                }
            }
            case "rewrite" -> Files.write(region, whole(version));
            case "temporary" -> Files.write(temporary, whole(version));
            case "rename" -> Files.move(temporary, region, StandardCopyOption.ATOMIC_MOVE);
            case "move" -> Files.move(temporary, region, StandardCopyOption.REPLACE_EXISTING);
            case "delete" -> Files.delete(region);
            case "cut" -> file.truncate(at);
            case "newRegion" -> {
                try (FileChannel fresh = FileChannel.open(folder.resolve("r.1.0.mca"), CREATE, WRITE)) {
                    fresh.write(ByteBuffer.allocate(2 * SECTOR));
                    fresh.write(ByteBuffer.wrap(record(32, version)));
                    fresh.force(true);
                    fresh.write(ByteBuffer.allocate(4).putInt(0, 2 << 8 | 1), 0);
                }
            }
            case "map" -> file.map(FileChannel.MapMode.READ_WRITE, at, SECTOR).put(record(chunk, version));
            case "sync" -> file.force(true);
            case "syncTemporary", "syncFolder" -> {
                try (FileChannel other = FileChannel.open(step.equals("syncFolder") ? folder : temporary, READ)) {
                    other.force(true);
                }
            }
            case "fail" -> System.exit(3);
            default -> throw new IllegalArgumentException(step);
        }
    }

    private void write(byte[] bytes, long position) throws IOException {
        file.write(ByteBuffer.wrap(bytes), position);
    }

    private static byte[] whole(int version) throws IOException {
        return ByteBuffer.allocate(4 * SECTOR)
                .putInt(2 << 8 | 1)
                .putInt(3 << 8 | 1)
                .put(2 * SECTOR, record(0, version))
                .put(3 * SECTOR, record(1, version))
                .array();
    }

    private static byte[] record(int chunk, int version) throws IOException {
        return record(2, deflated(nbt(chunk, version)));
    }

    private static byte[] record(int compressionId, byte[] payload) {
        return ByteBuffer.allocate(SECTOR)
                .putInt(payload.length + 1)
                .put((byte) compressionId)
                .put(payload)
                .array();
    }

    private static byte[] deflated(byte[] nbt) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(nbt);
        }
        return bytes.toByteArray();
    }

    /** Three blocks of noise, and no position: the judge must tell chunks apart without one. */
    private static byte[] nbt(int chunk, int version) throws IOException {
        byte[] noise = new byte[1200];
        new Random(1000L * chunk + version).nextBytes(noise);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(new byte[] {10, 0, 0, 7});
        out.writeUTF("noise");
        out.writeInt(noise.length);
        out.write(noise);
        out.write(0);
        return bytes.toByteArray();
    }
}
