package chunklab.cli.inspect;

import chunklab.cli.findings.DamageWording;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.Holdings;
import chunklab.reports.text.Numbers;
import chunklab.store.StoreFolder.Kind;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.AreaSurvey;
import chunklab.worlds.survey.Census;
import chunklab.worlds.survey.ChunkInArea;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.HeavyChunk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The words for what a heavy chunk, or an area, holds. */
final class HoldingsWording {
    static final String NEXT =
            "Clear it out in the game. If nobody can get there, repair --chunks X,Z --dimension D --from BACKUP rolls it back, and as"
                    + " a last resort --drop in place of --from has it made afresh.";

    private HoldingsWording() {}

    static Holdings.Heavy of(HeavyChunk heavy, WorldFolder names) {
        ChunkPos chunk = heavy.chunk();
        Census census = heavy.census();
        List<String> problems = new ArrayList<>();
        if (heavy.entities() >= HeavyChunk.CROWD) {
            problems.add("its entities number " + Holdings.inWords(named(census.entities())));
        }
        if (heavy.blockEntities() >= HeavyChunk.CROWD) {
            problems.add("its block entities number " + Holdings.inWords(named(census.blockEntities())));
        }
        if (heavy.nbtBytes() >= HeavyChunk.PACKET_BYTES) {
            problems.add("it has " + Numbers.bytes(heavy.nbtBytes())
                    + " uncompressed, which may disconnect a player who comes near" + bulkOf(census));
        }
        return new Holdings.Heavy(
                names.nameOf(heavy.file()),
                chunk.x(),
                chunk.z(),
                16L * chunk.x(),
                16L * chunk.z(),
                heavy.nbtBytes(),
                named(census.entities()),
                named(census.blockEntities()),
                census.bytesByKey(),
                named(census.bytesByType()),
                String.join("; ", problems),
                NEXT);
    }

    static String sentenceOf(Holdings.Heavy heavy) {
        return heavy.file() + ": chunk " + new ChunkPos(heavy.x(), heavy.z()) + " at block " + heavy.blockX() + ", "
                + heavy.blockZ() + ": " + heavy.problem() + ".";
    }

    static Holdings.OfArea of(AreaSurvey area, String dimension, WorldFolder names) {
        return new Holdings.OfArea(
                dimension,
                area.chunks(),
                area.uncounted(),
                area.inDoubt().stream().map(names::nameOf).toList(),
                named(area.total().entities()),
                named(area.total().blockEntities()),
                named(area.total().pointsOfInterest()),
                area.fullest().stream().map(HoldingsWording::of).toList());
    }

    /** The library's key for what has no name is empty. */
    static Map<String, Long> named(Map<String, Long> sums) {
        Map<String, Long> named = new LinkedHashMap<>();
        sums.forEach((name, sum) -> named.merge(name.isEmpty() ? "none" : name, sum, Long::sum));
        return named;
    }

    /** Terrain from before 1.17, and unfinished terrain since, keeps entities too. */
    private static Holdings.OfChunk of(ChunkInArea one) {
        Map<String, String> damage = new LinkedHashMap<>();
        one.faults()
                .forEach((store, fault) ->
                        damage.put(store.folderName(), DamageWording.of(fault).code()));
        Optional<ChunkSummary> terrain = one.terrain();
        boolean terrainCounts = !one.uncounted().contains(Kind.CHUNKS);
        boolean entitiesCount = !one.uncounted().contains(Kind.ENTITIES)
                && (terrainCounts || !one.census().entities().isEmpty());
        return new Holdings.OfChunk(
                one.chunk().x(),
                one.chunk().z(),
                16L * one.chunk().x(),
                16L * one.chunk().z(),
                damage,
                terrain.map(ChunkSummary::status)
                        .filter(status -> !status.isEmpty())
                        .orElse(null),
                terrain.map(ChunkSummary::dataVersion)
                        .filter(version -> version != 0)
                        .orElse(null),
                terrain.flatMap(chunk ->
                                chunk.inhabitedSeconds().stream().boxed().findFirst())
                        .orElse(null),
                terrain.map(ChunkSummary::storedBytes).orElse(null),
                terrain.map(ChunkSummary::nbtBytes).orElse(null),
                entitiesCount ? named(one.census().entities()) : null,
                terrainCounts ? named(one.census().blockEntities()) : null,
                one.uncounted().contains(Kind.POI) ? null : named(one.census().pointsOfInterest()));
    }

    /** The type is named only if it is much of the key. */
    private static String bulkOf(Census census) {
        return Census.most(census.bytesByKey())
                .map(key -> ", " + Numbers.bytes((double) key.getValue()) + " of it in " + key.getKey()
                        + Census.most(named(census.bytesByType()))
                                .filter(type -> 4 * type.getValue() >= key.getValue())
                                .map(type -> ", with " + type.getKey() + " taking "
                                        + Numbers.bytes((double) type.getValue()))
                                .orElse(""))
                .orElse("");
    }
}
