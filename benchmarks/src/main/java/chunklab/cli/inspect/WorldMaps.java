package chunklab.cli.inspect;

import chunklab.cli.findings.Remedies;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.reports.page.Figure;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map of each dimension's terrain, with squares as large as it takes to keep the page small. */
final class WorldMaps {
    private static final int MOST_CELLS = 32 * RegionPos.CHUNKS;
    private static final int MOST_MAPS = 12;

    private record Cell(
            long chunks,
            long bytes,
            long finished,
            long damaged,
            long mostSeconds,
            long selected,
            @Nullable ChunkDamage first) {
        Cell plus(Cell other) {
            return new Cell(
                    chunks + other.chunks,
                    bytes + other.bytes,
                    finished + other.finished,
                    damaged + other.damaged,
                    Math.max(mostSeconds, other.mostSeconds),
                    selected + other.selected,
                    first == null ? other.first : first);
        }
    }

    private final Predicate<ChunkSummary> littleVisited;
    private final Map<StoreFolder, Map<ChunkPos, Cell>> maps = new LinkedHashMap<>();
    private int side;

    WorldMaps(WorldFolder world, Predicate<ChunkSummary> littleVisited) throws IOException {
        this.littleVisited = littleVisited;
        long regions = 0;
        for (StoreFolder store : world.stores()) {
            regions += store.kind() == StoreFolder.Kind.CHUNKS
                    ? world.filesOf(store).size()
                    : 0;
        }
        this.side = regions * RegionPos.CHUNKS <= MOST_CELLS ? 1 : RegionPos.SIDE;
    }

    void add(StoreFolder store, RegionSurvey region) {
        if (store.kind() != StoreFolder.Kind.CHUNKS) {
            return;
        }
        for (ChunkSummary chunk : region.chunks()) {
            add(
                    store,
                    chunk.chunk(),
                    side,
                    new Cell(
                            1,
                            chunk.storedBytes(),
                            chunk.isFinished() ? 1 : 0,
                            0,
                            chunk.inhabitedTicks().orElse(0) / Visits.TICKS_PER_SECOND,
                            littleVisited.test(chunk) ? 1 : 0,
                            null));
        }
        region.damaged().forEach(damage -> add(store, damage.chunk(), side, new Cell(0, 0, 0, 1, 0, 0, damage)));
    }

    List<Figure> figures(
            Function<StoreFolder, String> title, Function<StoreFolder, String> teleport, Remedies remedies) {
        while (maps.values().stream().mapToInt(Map::size).sum() > MOST_CELLS + 4 * maps.size()) {
            Map<StoreFolder, Map<ChunkPos, Cell>> finer = new LinkedHashMap<>(maps);
            maps.clear();
            side *= 2;
            finer.forEach((store, cells) -> cells.forEach((place, cell) -> add(store, place, 2, cell)));
        }
        return maps.entrySet().stream()
                .sorted(Comparator.comparingInt(map -> -map.getValue().size()))
                .limit(MOST_MAPS)
                .map(map -> figure(title.apply(map.getKey()), map.getValue(), teleport.apply(map.getKey()), remedies))
                .toList();
    }

    private Figure figure(String title, Map<ChunkPos, Cell> cells, String teleport, Remedies remedies) {
        List<Fault> faults = cells.values().stream()
                .flatMap(cell -> Stream.ofNullable(cell.first))
                .map(ChunkDamage::fault)
                .distinct()
                .toList();
        return new Figure.WorldMap(
                title,
                side,
                cells.entrySet().stream()
                        .map(cell -> row(cell.getKey(), cell.getValue(), faults))
                        .toList(),
                teleport,
                faults.stream().map(remedies::of).toList());
    }

    private void add(StoreFolder store, ChunkPos place, int scale, Cell cell) {
        maps.computeIfAbsent(store, unused -> new LinkedHashMap<>())
                .merge(
                        new ChunkPos(Math.floorDiv(place.x(), scale), Math.floorDiv(place.z(), scale)),
                        cell,
                        Cell::plus);
    }

    private static List<Integer> row(ChunkPos place, Cell cell, List<Fault> faults) {
        List<Integer> row = new ArrayList<>(List.of(
                place.x(),
                place.z(),
                (int) cell.chunks(),
                (int) (cell.bytes() / Math.max(1, cell.chunks())),
                (int) cell.finished(),
                (int) cell.damaged(),
                (int) Math.max(0, Math.min(Integer.MAX_VALUE, cell.mostSeconds())),
                (int) cell.selected()));
        ChunkDamage first = cell.first();
        if (first != null) {
            row.addAll(List.of(first.chunk().x(), first.chunk().z(), faults.indexOf(first.fault())));
        }
        return row;
    }
}
