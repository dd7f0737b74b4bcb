package chunklab.conform;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import chunklab.grid.ChunkPos;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;

/** One chunk's place in the files of a {@link PlainStore}. Nothing is kept from one call to the next. */
final class PlainSlot {
    private static final int SECTOR = 4096;

    private final Path folder;
    private final Planted planted;
    private final boolean syncs;
    private final Path region;
    private final Path sidecar;
    private final int slot;

    PlainSlot(Path folder, ChunkPos chunk, Planted planted, boolean syncs) {
        this.folder = folder;
        this.planted = planted;
        this.syncs = syncs;
        int x = chunk.x();
        int z = chunk.z();
        boolean divides = planted == Planted.REGION_BY_DIVISION;
        this.region = folder.resolve("r." + (divides ? x / 32 : x >> 5) + "." + (divides ? z / 32 : z >> 5) + ".mca");
        int mask = planted == Planted.SIDECAR_BY_SLOT ? 31 : -1;
        this.sidecar = folder.resolve("c." + (x & mask) + "." + (z & mask) + ".mcc");
        this.slot = planted == Planted.X_AND_Z_SWAPPED ? (z & 31) + 32 * (x & 31) : (x & 31) + 32 * (z & 31);
    }

    Optional<byte[]> read() throws IOException {
        if (planted == Planted.READING_CREATES_FILES && !Files.exists(region)) {
            Files.createFile(region);
        }
        if (!Files.exists(region) || Files.size(region) == 0) {
            return Optional.empty();
        }
        try (FileChannel file = FileChannel.open(region, READ)) {
            int entry = bytesAt(file, 0, 2 * SECTOR).getInt(4 * slot);
            long start = (long) SECTOR * (entry >>> 8 & (planted == Planted.OFFSET_OF_TWO_BYTES ? 0xffff : -1));
            if (entry == 0) {
                return Optional.empty();
            }
            ByteBuffer head = bytesAt(file, start, 5);
            int length = head.getInt(0);
            int id = head.get(4) & 255;
            if (start < 2 * SECTOR || length < 1 || length > file.size()) {
                throw new IOException("no record");
            } else if (id == 4 && planted == Planted.LZ4_CALLED_ABSENT) {
                return Optional.empty();
            }
            boolean outside = id > 127 || (planted == Planted.STALE_SIDECAR_PREFERRED && Files.exists(sidecar));
            return Optional.of(unpack(
                    id & 127,
                    outside
                            ? Files.readAllBytes(sidecar)
                            : bytesAt(file, start + 5, length - 1).array()));
        }
    }

    private byte[] unpack(int id, byte[] payload) throws IOException {
        InputStream in = new ByteArrayInputStream(payload);
        if (planted == Planted.CHECKSUM_IGNORED) {
            return new InflaterInputStream(new ByteArrayInputStream(payload, 2, payload.length), new Inflater(true))
                    .readAllBytes();
        }
        try (InputStream nbt = switch (id) {
            // Like the game, it never looks at gzip's trailer.
            case 1 ->
                new InflaterInputStream(new ByteArrayInputStream(payload, 10, payload.length), new Inflater(true));
            case 2 -> new InflaterInputStream(in);
            case 3 -> in;
            case 4 -> LZ4BlockInputStream.newBuilder().build(in);
            default -> throw new IOException("no such compression");
        }) {
            return nbt.readAllBytes();
        }
    }

    private ByteBuffer bytesAt(FileChannel file, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        if (file.read(bytes, position) < length && planted != Planted.CUT_FILE_READS_AS_ZEROS) {
            throw new IOException("the file is cut short");
        }
        return bytes;
    }

    void write(byte[] nbt) throws IOException {
        // Stored blocks are zlib too, and cost nothing to make.
        Deflater stored = new Deflater(Deflater.NO_COMPRESSION);
        byte[] payload = new DeflaterInputStream(new ByteArrayInputStream(nbt), stored, nbt.length).readAllBytes();
        stored.end();
        boolean outside = payload.length + 5 > 255 * SECTOR + (planted == Planted.SIDECAR_ONE_BYTE_LATE ? 1 : 0);
        if (outside) {
            replace(sidecar, payload, planted == Planted.SIDECAR_WRITTEN_IN_PLACE);
        }
        if (!Files.exists(region) || Files.size(region) == 0) {
            replace(region, new byte[2 * SECTOR], false);
        }
        byte[] record = ByteBuffer.allocate(5 + (outside ? 0 : payload.length))
                .putInt(outside ? 1 : payload.length + (planted == Planted.LENGTH_ONE_SHORT ? 0 : 1))
                .put((byte) (outside ? 130 : 2))
                .put(outside ? new byte[0] : payload)
                .array();
        int count =
                (record.length - (planted == Planted.COUNT_FORGETS_THE_RECORDS_HEADER ? 5 : 0) + SECTOR - 1) / SECTOR;
        try (FileChannel file = FileChannel.open(region, READ, WRITE)) {
            int first = place(file, count);
            int entry = (planted == Planted.OFFSET_WRITTEN_IN_TWO_BYTES ? first & 0xffff : first) << 8
                    | (count + (planted == Planted.COUNT_ONE_TOO_MANY ? 1 : 0)) % 256;
            if (planted == Planted.ENTRY_BEFORE_THE_RECORD) {
                point(file, entry);
            }
            file.write(
                    ByteBuffer.wrap(Arrays.copyOf(record, Math.max(record.length, count * SECTOR))),
                    (long) first * SECTOR);
            sync(file, planted != Planted.NO_SYNC_BEFORE_THE_ENTRY);
            point(file, entry);
        }
        if (!outside) {
            removeSidecar();
        }
    }

    private int place(FileChannel file, int count) throws IOException {
        ByteBuffer header = bytesAt(file, 0, 2 * SECTOR);
        int own = header.getInt(4 * slot);
        if (own != 0
                && (planted == Planted.GROWS_IN_PLACE
                        || (planted == Planted.OVERWRITES_AND_SYNCS && count == (own & 255)))) {
            return own >>> 8;
        } else if (planted == Planted.APPENDS_INSIDE_AN_UNPADDED_SECTOR || planted == Planted.COUNT_ONE_TOO_MANY) {
            return (int) (file.size() / SECTOR);
        }
        BitSet used = new BitSet();
        for (int other = 0; other < 1024; other++) {
            int entry = header.getInt(4 * other);
            int sectors = planted == Planted.LONG_RECORDS_TAKEN_FOR_FREE ? Math.max(0, (byte) entry) : entry & 255;
            if (planted != Planted.UNSTAMPED_TAKEN_FOR_FREE || header.getInt(SECTOR + 4 * other) != 0) {
                used.set(entry >>> 8, (entry >>> 8) + sectors);
            }
            if (planted == Planted.UNREADABLE_NEIGHBOURS_DROPPED
                    && entry != 0
                    && bytesAt(file, (long) SECTOR * (entry >>> 8), 5).get(4) > 4) {
                file.write(ByteBuffer.allocate(4), 4L * other);
            }
        }
        int first = 2;
        while (!used.get(first, first + count).isEmpty()) {
            first++;
        }
        return first;
    }

    void delete() throws IOException {
        if (Files.exists(region) && Files.size(region) > 0) {
            try (FileChannel file = FileChannel.open(region, READ, WRITE)) {
                point(file, 0);
            }
            removeSidecar();
        }
    }

    private void removeSidecar() throws IOException {
        if (planted == Planted.DELETE_TAKES_EVERY_SIDECAR) {
            for (Path file : GameReader.list(folder)) {
                if (file.toString().endsWith(".mcc")) {
                    Files.delete(file);
                }
            }
        } else if (planted != Planted.SIDECAR_NEVER_REMOVED) {
            Files.deleteIfExists(sidecar);
        }
    }

    private void point(FileChannel file, int entry) throws IOException {
        int now = planted == Planted.NO_TIMESTAMPS ? 0 : (int) Instant.now().getEpochSecond();
        file.write(ByteBuffer.allocate(4).putInt(0, entry), 4L * slot);
        file.write(ByteBuffer.allocate(4).putInt(0, now), SECTOR + 4L * slot);
        sync(file, planted != Planted.NO_SYNC_AFTER_THE_ENTRY);
    }

    private void replace(Path path, byte[] bytes, boolean inPlace) throws IOException {
        Path draft = inPlace ? path : folder.resolve("draft");
        try (FileChannel file = FileChannel.open(draft, CREATE, WRITE, TRUNCATE_EXISTING)) {
            file.write(ByteBuffer.wrap(bytes));
            sync(file, true);
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        if (syncs && planted != Planted.NO_SYNC_OF_THE_FOLDER) {
            try (FileChannel names = FileChannel.open(folder, READ)) {
                names.force(true);
            }
        }
    }

    private void sync(FileChannel file, boolean remembered) throws IOException {
        if (syncs && remembered) {
            file.force(false);
        }
    }
}
