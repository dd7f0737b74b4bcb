package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.ChunkSummary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Says that a listed record was only the best that a repair could find, so that it competes again when a backup turns
 * up. It lies right after the record's stream, where the game does not read, and goes when the game next saves the chunk.
 *
 * <pre>
 * | "clb1" | CRC-32C of the record's NBT | origin | saved at |   32 bits each
 * </pre>
 *
 * @param origin the digest of the version that was found, before any entity was left out of it
 * @param savedAt see {@link Candidate#savedAt}
 */
record Provisional(int origin, int savedAt) {
    static Optional<Provisional> of(RegionEvidence region, ChunkPos chunk) throws IOException {
        ChunkSummary sound = region.sound().get(chunk);
        if (sound == null) {
            return Optional.empty();
        }
        long end = RegionHeader.offsetOf(sound.entry().firstSector())
                + RegionHeader.RECORD_HEADER_BYTES
                + (sound.entry().inSidecar() ? 0 : sound.storedBytes());
        ByteBuffer after = ByteBuffer.wrap(region.bytes().file().readUpTo(end, RegionHeader.NOTE_BYTES));
        if (after.limit() < RegionHeader.NOTE_BYTES || after.getInt() != RegionHeader.NOTE) {
            return Optional.empty();
        }
        // The game may have saved another record of the very same length into these sectors.
        int digest = after.getInt();
        return region.listed(chunk)
                .filter(copy -> copy.digest() == digest)
                .map(copy -> new Provisional(after.getInt(), after.getInt()));
    }

    byte[] after(int digest) {
        return ByteBuffer.allocate(RegionHeader.NOTE_BYTES)
                .putInt(RegionHeader.NOTE)
                .putInt(digest)
                .putInt(origin)
                .putInt(savedAt)
                .array();
    }
}
