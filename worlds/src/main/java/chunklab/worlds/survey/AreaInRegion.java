package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One region's part of an {@link AreaSurvey}. */
record AreaInRegion(List<ChunkInArea> chunks, List<Path> inDoubt) {
    private static final Set<Discrepancy.Kind> OF_LOST_ENTRIES = EnumSet.of(
            Discrepancy.Kind.GONE,
            Discrepancy.Kind.GONE_BY_ESTIMATE,
            Discrepancy.Kind.UNLISTED_TERRAIN,
            Discrepancy.Kind.LOST_LOCATIONS);

    private static final class Gathered {
        final Map<StoreFolder.Kind, Fault> faults = new EnumMap<>(StoreFolder.Kind.class);
        final Set<StoreFolder.Kind> uncounted = EnumSet.noneOf(StoreFolder.Kind.class);
        final CensusTaker taker = new CensusTaker();
        Optional<ChunkSummary> terrain = Optional.empty();
    }

    /** There is a judge for each store. */
    static AreaInRegion read(RegionPos region, Area area, List<RecordJudge> judges) throws IOException {
        Map<ChunkPos, Gathered> chunks = new HashMap<>();
        List<Path> inDoubt = new ArrayList<>();
        for (RecordJudge judge : judges) {
            Path path = judge.store().path().resolve(region.fileName());
            if (Files.exists(path)) {
                RegionFindings found = RegionFindings.of(path, judge, false, SidecarIndex.NONE);
                gather(found, area, chunks);
                if (found.headerIsLost()
                        || found.discrepancies().stream().anyMatch(one -> OF_LOST_ENTRIES.contains(one.kind()))) {
                    inDoubt.add(path);
                }
            }
        }
        List<ChunkInArea> all = new ArrayList<>();
        chunks.forEach((chunk, one) ->
                all.add(new ChunkInArea(chunk, one.terrain, one.faults, one.uncounted, one.taker.census())));
        return new AreaInRegion(all, inDoubt);
    }

    private static void gather(RegionFindings found, Area area, Map<ChunkPos, Gathered> chunks) {
        StoreFolder.Kind kind = found.store().kind();
        Map<ChunkPos, Gathered> here = new HashMap<>();
        for (ChunkSummary chunk : found.survey().chunks()) {
            if (area.contains(chunk.chunk())) {
                Gathered one = chunks.computeIfAbsent(chunk.chunk(), first -> new Gathered());
                one.terrain = kind == StoreFolder.Kind.CHUNKS ? Optional.of(chunk) : one.terrain;
                here.put(chunk.chunk(), one);
            }
        }
        for (ChunkDamage damage : found.survey().damaged()) {
            if (area.contains(damage.chunk())) {
                Gathered one = chunks.computeIfAbsent(damage.chunk(), first -> new Gathered());
                one.faults.put(kind, damage.fault());
                here.put(damage.chunk(), one);
            }
        }
        here.values().forEach(one -> one.uncounted.add(kind));
        try (RegionFile file = RegionFile.open(found.survey().file())) {
            here.forEach((chunk, one) -> censusOf(file, chunk).ifPresent(census -> {
                one.taker.add(census);
                one.uncounted.remove(kind);
            }));
        } catch (IOException unreadable) {
            // They stay uncounted, and the survey has named the file.
        }
    }

    private static Optional<Census> censusOf(RegionFile file, ChunkPos chunk) {
        try {
            return CensusTaker.of(file, chunk);
        } catch (IOException notWhole) {
            return Optional.empty();
        }
    }
}
