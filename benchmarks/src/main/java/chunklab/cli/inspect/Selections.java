package chunklab.cli.inspect;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.reports.records.Survey;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The terrain that players have been near for less than some time, as selections of MCA Selector. A selection names no
 * dimension, so each has its own file. A chunk that is damaged, or that records no time, is never selected.
 */
final class Selections {
    private static final class OfStore {
        final String world;
        final Optional<Path> file;
        long chunks;
        long bytes;

        OfStore(String world, Optional<Path> file) {
            this.world = world;
            this.file = file;
        }
    }

    private final long seconds;
    private final Optional<Path> folder;
    private final Map<StoreFolder, OfStore> stores = new LinkedHashMap<>();
    private final Set<String> fileNames = new HashSet<>();

    Selections(long seconds, Optional<Path> folder) {
        this.seconds = seconds;
        this.folder = folder;
    }

    boolean selects(ChunkSummary chunk) {
        return chunk.inhabitedTicks().stream()
                .anyMatch(ticks -> Math.floorDiv(ticks, Visits.TICKS_PER_SECOND) < seconds);
    }

    void add(String world, StoreFolder store, RegionSurvey region) throws IOException {
        OfStore sum = stores.get(store);
        if (sum == null) {
            sum = new OfStore(world, folder.map(out -> out.resolve(unusedName(world + "." + store.dimension()))));
            stores.put(store, sum);
            if (sum.file.isPresent()) {
                Files.writeString(Disk.temporaryOf(sum.file.get()), "");
            }
        }
        Set<ChunkPos> damaged =
                region.damaged().stream().map(ChunkDamage::chunk).collect(Collectors.toSet());
        List<ChunkSummary> selected = region.chunks().stream()
                .filter(chunk -> selects(chunk) && !damaged.contains(chunk.chunk()))
                .toList();
        if (selected.isEmpty()) {
            return;
        }
        sum.chunks += selected.size();
        sum.bytes += selected.stream().mapToLong(Sizes::bytesOf).sum();
        for (Path companion : Worlds.companionsOf(store, region.file())) {
            sum.bytes += bytesIn(companion, selected);
        }
        if (sum.file.isPresent()) {
            Files.writeString(
                    Disk.temporaryOf(sum.file.get()),
                    selected.stream().map(chunk -> line(chunk.chunk())).collect(Collectors.joining()),
                    APPEND);
        }
    }

    /** Gives the files their names, now that they are whole. */
    Survey.LittleVisited finish() throws IOException {
        List<Survey.Selection> selections = new ArrayList<>();
        for (Map.Entry<StoreFolder, OfStore> store : stores.entrySet()) {
            OfStore sum = store.getValue();
            if (sum.file.isPresent()) {
                Files.move(Disk.temporaryOf(sum.file.get()), sum.file.get(), ATOMIC_MOVE);
            }
            selections.add(new Survey.Selection(
                    sum.world,
                    store.getKey().dimension(),
                    sum.chunks,
                    sum.bytes,
                    sum.file.map(Path::toString).orElse(null)));
        }
        return new Survey.LittleVisited(
                seconds,
                selections.stream().mapToLong(Survey.Selection::chunks).sum(),
                selections.stream().mapToLong(Survey.Selection::bytes).sum(),
                selections);
    }

    /** A whole region has a shorter form, but that would also select whatever is generated there later. */
    private static String line(ChunkPos chunk) {
        return chunk.region().x() + ";" + chunk.region().z() + ";" + chunk.x() + ";" + chunk.z() + "\n";
    }

    /** MCA Selector deletes a chunk's entities and points of interest with it. */
    private static long bytesIn(Path companion, List<ChunkSummary> selected) {
        long sectors = 0;
        try (RegionFile file = RegionFile.open(companion)) {
            for (ChunkSummary chunk : selected) {
                sectors +=
                        file.entry(chunk.chunk()).map(RegionFile.Entry::sectors).orElse(0);
            }
            return Math.min(file.size(), sectors * RegionFile.SECTOR_BYTES);
        } catch (IOException unreadable) {
            // Its own survey names that.
            return 0;
        }
    }

    private String unusedName(String wanted) {
        String plain =
                wanted.replace("minecraft:", "").replaceAll("[^\\w.-]+", "_").replaceFirst("^[._-]+", "");
        String stem = plain.substring(Math.max(0, plain.length() - 200));
        String name = stem;
        for (int number = 2; !fileNames.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = stem + "." + number;
        }
        return name + ".csv";
    }
}
