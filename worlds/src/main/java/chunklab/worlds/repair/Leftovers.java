package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The whole records of one region that no sound entry lists, sorted by whose they are, and the debris between them. */
final class Leftovers {
    private final Map<ChunkPos, List<Copy>> byChunk = new HashMap<>();
    private final Map<Integer, Copy> bySector = new HashMap<>();
    private final List<Copy> foreign = new ArrayList<>();
    private final List<Copy> unplaced = new ArrayList<>();
    private final BitSet notRecords;
    private final Debris debris;

    Leftovers(RegionEvidence region) throws IOException {
        RegionBytes bytes = region.bytes();
        RecordSearch search =
                new RecordSearch(bytes, region.judge(), region.sound().values());
        for (Copy copy : search.found()) {
            bySector.put(copy.extent().firstSector(), copy);
            sort(copy, region);
        }
        int sidecars = 0;
        this.notRecords = search.unexplained();
        BitSet unexplained = (BitSet) notRecords.clone();
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            sidecars += addSidecar(chunk, region) ? 1 : 0;
            if (region.hasBelievedEntry(chunk) && !region.garbage().isWild(chunk)) {
                int first = RegionHeader.firstSector(bytes.locationOf(chunk));
                unexplained.clear(first, first + RegionHeader.sectorCount(bytes.locationOf(chunk)));
            }
        }
        boolean savedTwice = byChunk.entrySet().stream()
                .anyMatch(own -> own.getValue().size() > 1 || region.sound().containsKey(own.getKey()));
        int longest = IntStream.concat(
                        search.found().stream().mapToInt(Copy::sectors),
                        region.sound().values().stream()
                                .mapToInt(chunk -> chunk.entry().sectors()))
                .max()
                .orElse(0);
        this.debris = Debris.of(bytes, unexplained, savedTwice ? 2 * longest : 0, sidecars);
    }

    List<Copy> of(ChunkPos chunk) {
        return byChunk.getOrDefault(chunk, List.of());
    }

    /** How many chunks have one. */
    int chunks() {
        return byChunk.size();
    }

    /** The record that an entry leads to. */
    Optional<Copy> at(int location) {
        return Optional.ofNullable(bySector.get(RegionHeader.firstSector(location)));
    }

    /** Those of another region, or of another store. */
    List<Copy> foreign() {
        return foreign;
    }

    /** Those that name no chunk, and that no one entry leads to. */
    List<Copy> unplaced() {
        return unplaced;
    }

    /** The sectors of no sound chunk and no whole record. */
    BitSet notRecords() {
        return notRecords;
    }

    /** Those of them that no believed entry names. */
    Debris debris() {
        return debris;
    }

    private void sort(Copy copy, RegionEvidence region) {
        List<ChunkPos> leading = region.entriesAt(copy.extent().firstSector());
        Optional<ChunkPos> owner =
                copy.says().chunk().or(() -> leading.stream().findFirst().filter(only -> leading.size() == 1));
        if (!copy.belongsIn(region.judge().store())
                || owner.filter(chunk -> !chunk.region().equals(region.pos())).isPresent()) {
            foreign.add(copy);
        } else {
            owner.ifPresentOrElse(chunk -> add(chunk, copy), () -> unplaced.add(copy));
        }
    }

    private boolean addSidecar(ChunkPos chunk, RegionEvidence region) throws IOException {
        Optional<Extent> extent = region.sound().containsKey(chunk) || !region.mayHaveSidecar(chunk)
                ? Optional.empty()
                : Extent.ofSidecar(region.bytes(), chunk);
        if (extent.isEmpty()) {
            return false;
        }
        Optional<Copy> copy = Copy.at(extent.get(), region.judge());
        copy = copy.isPresent() ? copy : Copy.at(extent.get().asIfSentAsText(), region.judge());
        copy = copy.filter(whole -> whole.says().chunk().orElse(chunk).equals(chunk));
        copy.ifPresent(own -> add(chunk, own));
        return copy.isPresent();
    }

    private void add(ChunkPos chunk, Copy copy) {
        byChunk.computeIfAbsent(chunk, first -> new ArrayList<>()).add(copy);
    }
}
