package chunklab.cli.inspect;

import chunklab.cli.findings.DamageWording;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.reports.inspect.InspectPage;
import chunklab.reports.page.Figure;
import chunklab.reports.records.Remedy;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.RegionFindings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A map of each dimension's terrain, with squares as large as it takes to keep the page small. */
final class WorldMaps {
    private static final int MOST_CELLS = 32 * RegionPos.CHUNKS;
    private static final int MOST_MAPS = 12;

    /** Past so many in all, a square keeps the place of its first damaged chunk only. */
    private static final int MOST_PLACES = 4 * RegionPos.CHUNKS;

    private record Cell(
            long chunks,
            long bytes,
            long finished,
            long damaged,
            long mostSeconds,
            long selected,
            List<DamagedChunk> places) {
        Cell plus(Cell other) {
            return new Cell(
                    chunks + other.chunks,
                    bytes + other.bytes,
                    finished + other.finished,
                    damaged + other.damaged,
                    Math.max(mostSeconds, other.mostSeconds),
                    selected + other.selected,
                    other.places.isEmpty()
                            ? places
                            : Stream.concat(places.stream(), other.places.stream())
                                    .toList());
        }
    }

    private final Predicate<ChunkSummary> littleVisited;
    private final Map<StoreFolder, Map<ChunkPos, Cell>> maps = new LinkedHashMap<>();
    private int side;
    private int places;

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

    void add(RegionFindings region) {
        if (region.store().kind() != StoreFolder.Kind.CHUNKS) {
            return;
        }
        for (ChunkSummary chunk : region.survey().chunks()) {
            // A region is as large as its file, but single chunks differ too little in whole sectors.
            Cell cell = new Cell(
                    1,
                    side == 1 ? chunk.storedBytes() : chunk.bytesOnDisk(),
                    chunk.isFinished() ? 1 : 0,
                    0,
                    chunk.inhabitedSeconds().orElse(0),
                    littleVisited.test(chunk) ? 1 : 0,
                    List.of());
            add(region.store(), chunk.chunk(), side, cell);
        }
        boolean first = true;
        for (ChunkDamage damage : region.survey().damaged()) {
            List<DamagedChunk> place =
                    first || side == 1 || places++ < MOST_PLACES ? List.of(placeOf(damage, region)) : List.of();
            add(region.store(), damage.chunk(), side, new Cell(0, 0, 0, 1, 0, 0, place));
            first = false;
        }
    }

    /** Those with damage first, and then the largest. */
    InspectPage.Drawn draw(Worlds worlds, Teleports teleports, Path given) throws IOException {
        while (maps.values().stream().mapToInt(Map::size).sum() > MOST_CELLS + 4 * maps.size()) {
            Map<StoreFolder, Map<ChunkPos, Cell>> finer = new LinkedHashMap<>(maps);
            maps.clear();
            side *= 2;
            finer.forEach((store, cells) -> cells.forEach((place, cell) -> add(store, place, 2, cell)));
        }
        Comparator<Map<ChunkPos, Cell>> order = Comparator.<Map<ChunkPos, Cell>, Boolean>comparing(
                        cells -> cells.values().stream().noneMatch(cell -> cell.damaged > 0))
                .thenComparingInt(cells -> -cells.size());
        boolean severalWorlds = worlds.all().roots().size() > 1;
        List<Figure> figures = new ArrayList<>();
        for (Map.Entry<StoreFolder, Map<ChunkPos, Cell>> map : maps.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(order))
                .limit(MOST_MAPS)
                .toList()) {
            StoreFolder store = map.getKey();
            String title = (severalWorlds ? worlds.nameOf(worlds.worldOf(store)) + ", " : "") + store.dimension();
            figures.add(figure(title, map.getValue(), teleports.in(store), given));
        }
        return new InspectPage.Drawn(figures, maps.size() - figures.size());
    }

    /** Without its particulars, so that many chunks share one remedy. */
    private static DamagedChunk placeOf(ChunkDamage damage, RegionFindings region) {
        return new DamagedChunk(
                region.survey().file(),
                damage.chunk(),
                damage.fault(),
                region.mishaps().of(damage.chunk()),
                region.mishaps().trueRegion(),
                Optional.empty());
    }

    private Figure figure(String title, Map<ChunkPos, Cell> cells, String teleport, Path given) {
        List<DamageWording> kinds = cells.values().stream()
                .flatMap(cell -> cell.places.stream())
                .map(DamageWording::of)
                .distinct()
                .toList();
        return new Figure.WorldMap(
                title,
                side,
                cells.entrySet().stream()
                        .map(cell -> row(cell.getKey(), cell.getValue(), kinds))
                        .toList(),
                teleport,
                kinds.stream()
                        .map(kind -> new Remedy(
                                kind.problem(), kind.next(), kind.step().commandFor(given)))
                        .toList());
    }

    private void add(StoreFolder store, ChunkPos place, int scale, Cell cell) {
        maps.computeIfAbsent(store, unused -> new LinkedHashMap<>())
                .merge(
                        new ChunkPos(Math.floorDiv(place.x(), scale), Math.floorDiv(place.z(), scale)),
                        cell,
                        Cell::plus);
    }

    private static List<Integer> row(ChunkPos place, Cell cell, List<DamageWording> kinds) {
        List<Integer> row = new ArrayList<>(List.of(
                place.x(),
                place.z(),
                (int) cell.chunks(),
                (int) (cell.bytes() / Math.max(1, cell.chunks())),
                (int) cell.finished(),
                (int) cell.damaged(),
                (int) Math.max(0, Math.min(Integer.MAX_VALUE, cell.mostSeconds())),
                (int) cell.selected()));
        for (DamagedChunk damaged : cell.places) {
            row.addAll(List.of(damaged.chunk().x(), damaged.chunk().z(), kinds.indexOf(DamageWording.of(damaged))));
        }
        return row;
    }
}
