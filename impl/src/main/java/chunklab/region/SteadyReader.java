package chunklab.region;

import chunklab.disk.FileStamp;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * Reads beside a writer, which may be any program, and takes no lock.
 *
 * <p>A writer moves a chunk each time that it saves it, and gives the old sectors to another. So a header that is out
 * of date leads to another chunk's record, or to half of one, and a record need not say which chunk it is. But no
 * writer touches the sectors that an entry names. So a record is the chunk's if the entry stayed while it was read.
 *
 * <p>The disk can usually vouch that the whole file has. Otherwise the entry must be the same before and after. Its
 * timestamp counts only seconds, in which a chunk can leave and come back, so a second reading must agree as well. The
 * property is {@code aReaderGetsItsOwnChunkWhereverAWriterCutsIn}.
 */
record SteadyReader(Sectors sectors, RecordReader records) {
    private static final int MOST_READINGS = 64;

    /** {@code found} is the payload's checksum, or what was wrong with it. */
    private record Reading(long entry, Object found) {}

    Optional<Payload> read(ChunkPos chunk) throws IOException {
        Reading previous = null;
        for (int readings = 0; readings < MOST_READINGS; readings++) {
            long entry = entryOf(chunk);
            FileStamp before = sectors.stamp;
            Optional<Payload> payload = Optional.empty();
            DamagedChunkException damage = null;
            try {
                payload = records.read(chunk);
            } catch (DamagedChunkException unlessItMoved) {
                damage = unlessItMoved;
            }
            if (sectors.refresh()) {
                Reading reading = new Reading(entry, damage != null ? damage.problem() : checksum(payload));
                boolean stayed = entry == entryOf(chunk) && !mayHaveReturned(chunk, before);
                if (!stayed || !reading.equals(previous)) {
                    previous = stayed ? reading : null;
                    continue;
                }
            }
            if (damage != null) {
                throw damage;
            }
            return payload;
        }
        throw new IOException(sectors.path + ": chunk " + chunk + " is rewritten faster than it can be read");
    }

    private long entryOf(ChunkPos chunk) {
        return (long) sectors.timestampOf(chunk) << 32 | Integer.toUnsignedLong(sectors.locationOf(chunk));
    }

    /** Whether the file has changed, and the chunk was saved so lately that another save could have the same timestamp. */
    private boolean mayHaveReturned(ChunkPos chunk, FileStamp before) {
        return !before.value().equals(sectors.stamp.value())
                && Math.abs(sectors.now() - (long) sectors.timestampOf(chunk)) <= 1;
    }

    private static long checksum(Optional<Payload> payload) {
        CRC32 sum = new CRC32();
        payload.ifPresent(read -> sum.update(read.bytes()));
        return sum.getValue();
    }
}
