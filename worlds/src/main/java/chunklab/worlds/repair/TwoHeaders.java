package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionHeader;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * Judges the headers of a region file and of its backup by each other. A sound chunk bears its header out. One without
 * any may be wiped or another region's, and yet look just like what deleting chunks leaves.
 */
record TwoHeaders(RegionEvidence now, RegionEvidence then) {
    /** @param rollingBack whether an operator has asked for chunks as they were, which deleted entities were not */
    HeaderVerdict ofTheBackup(boolean rollingBack) throws IOException {
        boolean doubted = !then.isTerrain()
                && then.sound().isEmpty()
                && !isBorneOut(then)
                && then.leftovers().chunks() > 0
                && (!rollingBack || hasLostItsLocations(then, now));
        return doubted ? HeaderVerdict.DOUBTED : HeaderVerdict.STANDS;
    }

    /** For one that is not borne out, or seems to have lost locations. {@code backup} is {@code then}, as a source. */
    HeaderVerdict ofTheWorld(RegionSource backup) throws IOException {
        if (!now.isTerrain() && hasLostItsLocations(now, then)) {
            return HeaderVerdict.DOUBTED;
        } else if (!now.sound().isEmpty()
                || now.leftovers().chunks() > 0
                || sharesAnEntry()
                || !forgetsAChunkOf(backup)) {
            return HeaderVerdict.STANDS;
        } else if (isInTheBackupUnderAnotherName()) {
            return HeaderVerdict.FOREIGN;
        }
        return now.bytes().listsNothing() ? HeaderVerdict.STANDS : HeaderVerdict.DOUBTED;
    }

    /** What an earlier repair has listed for want of better bears nothing out. */
    static boolean isBorneOut(RegionEvidence file) throws IOException {
        for (ChunkPos chunk : file.sound().keySet()) {
            if (Provisional.of(file, chunk).isEmpty()) {
                return true;
            }
        }
        return file.survey().damaged().stream()
                .anyMatch(damage ->
                        file.faultOf(damage.chunk()).filter(Fault::mayBeSound).isPresent());
    }

    /** The game gives a slot a new timestamp when it deletes its entities. */
    private static boolean hasLostItsLocations(RegionEvidence file, RegionEvidence other) {
        RegionBytes bytes = file.bytes();
        return other.sound().keySet().stream()
                .anyMatch(chunk -> bytes.locationOf(chunk) == 0
                        && bytes.wasSaved(chunk)
                        && bytes.timestampOf(chunk) == other.bytes().timestampOf(chunk));
    }

    private boolean sharesAnEntry() {
        RegionBytes bytes = now.bytes();
        return ChunkSet.all(now.pos()).stream()
                .anyMatch(chunk -> bytes.locationOf(chunk) != 0
                        && bytes.locationOf(chunk) == then.bytes().locationOf(chunk)
                        && bytes.timestampOf(chunk) == then.bytes().timestampOf(chunk));
    }

    /** The game never takes a timestamp back. A pruner does, so this alone proves nothing. */
    private boolean forgetsAChunkOf(RegionSource backup) throws IOException {
        RegionBytes bytes = now.bytes();
        for (ChunkPos chunk : ChunkSet.where(now.pos(), chunk -> bytes.locationOf(chunk) == 0)) {
            int time = bytes.timestampOf(chunk);
            if (backup.offer(chunk)
                    .filter(offer -> time == 0 || (bytes.wasSaved(chunk) && time < offer.savedAt()))
                    .isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** By its timestamps, which it must have for the same slots and to the second. */
    private boolean isInTheBackupUnderAnotherName() throws IOException {
        if (ChunkSet.all(now.pos()).stream().noneMatch(now.bytes()::wasSaved)) {
            return false;
        }
        Path folder = then.bytes().path().resolveSibling("");
        for (RegionPos region : StoreFolder.at(folder).regions()) {
            if (!region.equals(now.pos()) && hasTheTimestampsOf(folder.resolve(region.fileName()))) {
                return true;
            }
        }
        return false;
    }

    private boolean hasTheTimestampsOf(Path other) {
        try (RegionBytes bytes = RegionBytes.open(other, then.bytes().disk())) {
            RegionHeader header = now.bytes().header();
            return IntStream.range(0, RegionPos.CHUNKS)
                    .allMatch(slot -> header.timestampAt(slot) == bytes.header().timestampAt(slot));
        } catch (IOException unreadable) {
            // It proves nothing, and must not stop this region's repair.
            return false;
        }
    }
}
