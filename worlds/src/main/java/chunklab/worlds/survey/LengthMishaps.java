package chunklab.worlds.survey;

import static chunklab.region.RegionHeader.RECORD_HEADER_BYTES;
import static chunklab.region.RegionHeader.SECTOR_BYTES;

import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.RegionHeader;
import chunklab.store.ChunkDamage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the records whose stream is whole and whose length is wrong, by reading each again without trusting that. */
record LengthMishaps(RegionFile file, DiskFile bytes, RecordJudge judge) {
    private static final Set<Fault> OF_A_WRONG_LENGTH = EnumSet.of(
            Fault.BAD_LENGTH, Fault.PAST_END, Fault.UNKNOWN_COMPRESSION, Fault.CUT_SHORT, Fault.GARBLED, Fault.BAD_NBT);

    private enum Ending {
        WHOLE,
        /** After its NBT, so that it loads. */
        CUT,
        BROKEN
    }

    /** {@code cut} are those that load, though their streams break off. */
    Map<ChunkPos, Mishap> among(List<ChunkDamage> damaged, List<ChunkPos> cut) throws IOException {
        Map<RegionFile.Entry, Mishap> found = new HashMap<>();
        for (ChunkDamage damage : damaged) {
            Optional<RegionFile.Entry> entry = file.entry(damage.chunk());
            if (OF_A_WRONG_LENGTH.contains(damage.fault()) && entry.isPresent()) {
                of(entry.get()).ifPresent(mishap -> found.put(entry.get(), mishap));
            }
        }
        for (ChunkPos chunk : cut) {
            Optional<RegionFile.Entry> entry = file.entry(chunk);
            if (entry.isPresent() && of(entry.get()).equals(Optional.of(Mishap.SHORT_LENGTH))) {
                found.put(entry.get(), Mishap.SHORT_LENGTH);
            }
        }
        Set<Integer> runInto = new HashSet<>();
        found.forEach((entry, mishap) -> {
            if (mishap == Mishap.OVERRUN) {
                runInto.add(entry.firstSector() + entry.sectors());
            }
        });
        Map<ChunkPos, Mishap> byChunk = new HashMap<>();
        found.forEach((entry, mishap) ->
                byChunk.put(entry.chunk(), runInto.contains(entry.firstSector()) ? Mishap.OVERRUN : mishap));
        return byChunk;
    }

    private Optional<Mishap> of(RegionFile.Entry entry) throws IOException {
        long offset = RegionHeader.offsetOf(entry.firstSector());
        byte[] start = bytes.readUpTo(offset, RECORD_HEADER_BYTES + Short.BYTES);
        Optional<Compression> compression = Compression.ofStream(start, RECORD_HEADER_BYTES);
        // What follows a stub is an old record, over whose start it was written.
        if (compression.isEmpty()
                || entry.isLongRecord()
                || (entry.inSidecar() && ByteBuffer.wrap(start).getInt() == 1)) {
            return Optional.empty();
        }
        int room = entry.sectors() * SECTOR_BYTES - RECORD_HEADER_BYTES;
        long claimed = ByteBuffer.wrap(start).getInt() - 1L;
        Payload stream =
                new Payload(compression.get(), bytes.readUpTo(offset + RECORD_HEADER_BYTES, room + SECTOR_BYTES));
        Ending inItsSectors = endingOf(entry, stream, room);
        if (claimed > room && claimed <= room + SECTOR_BYTES && inItsSectors != Ending.WHOLE) {
            // Its end is whole if it was written last. Otherwise the next record may have replaced only its checksum.
            boolean loads = inItsSectors == Ending.CUT || endingOf(entry, stream, (int) claimed) != Ending.BROKEN;
            return loads ? Optional.of(Mishap.OVERRUN) : Optional.empty();
        } else if (claimed > 0
                && claimed <= room
                && endingOf(entry, stream, (int) claimed + 1) == Ending.WHOLE
                && endingOf(entry, stream, (int) claimed) != Ending.WHOLE) {
            return Optional.of(Mishap.SHORT_LENGTH);
        }
        return inItsSectors == Ending.WHOLE ? Optional.of(Mishap.WRONG_LENGTH) : Optional.empty();
    }

    /** Of the first bytes of the stream, as the entry's chunk. */
    private Ending endingOf(RegionFile.Entry entry, Payload stream, int length) {
        byte[] first = Arrays.copyOf(stream.bytes(), Math.min(length, stream.bytes().length));
        try {
            return judge.check(
                    new Payload(stream.compression(), first),
                    Optional.of(entry.chunk()),
                    read -> read.cutStream() ? Ending.CUT : Ending.WHOLE);
        } catch (IOException damage) {
            return Ending.BROKEN;
        }
    }
}
