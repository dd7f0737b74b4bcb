package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Follows a header entry to its payload, trusting nothing on the way. */
record RecordReader(Sectors sectors) {
    Optional<Payload> read(ChunkPos chunk) throws IOException {
        int slot = sectors.region.slotOf(chunk);
        if (sectors.isCutOff(slot)) {
            throw damage(chunk, Fault.CUT_HEADER, "the file ends inside its header");
        }
        int location = sectors.header.locationAt(slot);
        if (location == 0) {
            return Optional.empty();
        }
        if (RegionHeader.firstSector(location) < RegionHeader.SECTORS) {
            throw damage(chunk, Fault.BAD_ENTRY, "its entry points into the header");
        }
        if (RegionHeader.sectorCount(location) == 0) {
            throw damage(chunk, Fault.BAD_ENTRY, "its entry has a count of 0 sectors");
        }
        int extent = sectors.extent(location);
        byte[] record = sectors.file().readUpTo(RegionHeader.offset(location), extent * RegionHeader.SECTOR_BYTES);
        if (record.length < RegionHeader.RECORD_HEADER_BYTES) {
            throw damage(chunk, Fault.PAST_END, "its entry points past the end of the file");
        }
        int length = ByteBuffer.wrap(record).getInt();
        if (length < 1 || length > extent * RegionHeader.SECTOR_BYTES - Integer.BYTES) {
            throw damage(
                    chunk, Fault.BAD_LENGTH, "a length of " + length + " does not fit its " + extent + " sector(s)");
        }
        if (length > record.length - Integer.BYTES) {
            throw damage(chunk, Fault.PAST_END, "the file ends inside its record");
        }
        int id = record[Integer.BYTES] & ~RegionHeader.EXTERNAL_FLAG & 0xFF;
        byte[] bytes = (record[Integer.BYTES] & RegionHeader.EXTERNAL_FLAG) == 0
                ? Arrays.copyOfRange(record, RegionHeader.RECORD_HEADER_BYTES, Integer.BYTES + length)
                : sidecar(chunk, id == Compression.NONE.id ? Payload.MAX_NBT_BYTES : Payload.MAX_STORED_BYTES);
        return Optional.of(new Payload(Compression.ofId(id).orElseThrow(() -> unknown(chunk, id, bytes)), bytes));
    }

    Optional<RegionFile.Entry> entry(ChunkPos chunk) throws IOException {
        int location = sectors.locationOf(chunk);
        if (location == 0) {
            return Optional.empty();
        }
        int first = RegionHeader.firstSector(location);
        boolean inSidecar = stubCompression(chunk).isPresent();
        return Optional.of(
                new RegionFile.Entry(chunk, first, sectors.extent(location), sectors.timestampOf(chunk), inSidecar));
    }

    /** The compression that the chunk's stub names, if its record is a stub. */
    Optional<Compression> stubCompression(ChunkPos chunk) throws IOException {
        int location = sectors.locationOf(chunk);
        byte[] start = RegionHeader.firstSector(location) < RegionHeader.SECTORS
                ? new byte[0]
                : sectors.file().readUpTo(RegionHeader.offset(location), RegionHeader.RECORD_HEADER_BYTES);
        return start.length >= RegionHeader.RECORD_HEADER_BYTES
                        && (start[Integer.BYTES] & RegionHeader.EXTERNAL_FLAG) != 0
                ? Compression.ofId(start[Integer.BYTES] & (RegionHeader.EXTERNAL_FLAG - 1))
                : Optional.empty();
    }

    /**
     * A sidecar's bytes are at a fixed path and its compression id is in its stub, so no order changes both safely. A
     * chunk that stays external keeps the compression that it has.
     */
    Payload matchStub(ChunkPos chunk, Payload payload) throws IOException {
        if (!payload.needsSidecar()) {
            return payload;
        }
        DeflateEngine engine = sectors.options.engine();
        Compression kept = stubCompression(chunk).orElse(payload.compression());
        return kept == payload.compression() ? payload : Payload.compress(payload.decompress(engine), kept, engine);
    }

    /** Whatever lies where the entry points. A count of 0 says nothing, so then it is as much as any record holds. */
    byte[] rawSectors(ChunkPos chunk) throws IOException {
        int location = sectors.locationOf(chunk);
        if (RegionHeader.firstSector(location) < RegionHeader.SECTORS) {
            return new byte[0];
        }
        int extent = sectors.extent(location);
        int count = extent == 0 ? RegionHeader.MAX_SECTOR_COUNT : extent;
        return sectors.file().readUpTo(RegionHeader.offset(location), count * RegionHeader.SECTOR_BYTES);
    }

    private byte[] sidecar(ChunkPos chunk, int mostBytes) throws IOException {
        Path path = sectors.sidecar(chunk);
        try (DiskFile file = sectors.disk.open(path, Disk.Access.READ)) {
            long size = file.size();
            if (size > mostBytes) {
                String limit = "the limit of " + (Payload.MAX_NBT_BYTES >> 20) + " MiB";
                throw damage(chunk, Fault.TOO_LARGE, "its sidecar has " + size + " bytes, which is past " + limit);
            }
            return file.readUpTo(0, (int) size);
        } catch (NoSuchFileException missing) {
            throw damage(chunk, Fault.MISSING_SIDECAR, "its sidecar " + path.getFileName() + " is missing");
        }
    }

    /** A custom compression's payload begins with its name. Without one, the id is only a damaged byte. */
    private DamagedChunkException unknown(ChunkPos chunk, int id, byte[] payload) {
        String name = id == RegionHeader.CUSTOM_ID ? leadingString(payload) : "";
        return name.matches("\\p{Graph}{1,200}")
                ? damage(chunk, Fault.CUSTOM_COMPRESSION, "it uses the custom compression \"" + name + '"')
                : damage(chunk, Fault.UNKNOWN_COMPRESSION, "unknown compression id " + id);
    }

    private static String leadingString(byte[] payload) {
        try {
            return new DataInputStream(new ByteArrayInputStream(payload)).readUTF();
        } catch (IOException none) {
            return "";
        }
    }

    private DamagedChunkException damage(ChunkPos chunk, Fault fault, String problem) {
        return new DamagedChunkException(sectors.path, chunk, fault, problem);
    }
}
