package chunklab.worlds.survey;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.WorldTotals.Amount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The terrain that players have been near for less than some time, as selections of MCA Selector. A selection names no
 * dimension, so each has its own file. A chunk that is damaged, or that records no time, is never selected.
 */
@Internal
public final class LittleVisited {
    /** {@code amount} includes the chunks' entities and points of interest. */
    public record OfDimension(StoreFolder store, Amount amount, Optional<Path> file) {}

    private final long seconds;
    private final Map<StoreFolder, Path> files = new LinkedHashMap<>();
    private final Map<StoreFolder, Amount> amounts = new LinkedHashMap<>();

    /** Without a folder, it only adds them up. */
    public LittleVisited(Worlds worlds, long seconds, Optional<Path> folder) throws IOException {
        this.seconds = seconds;
        if (folder.isPresent()) {
            SelectionNames.of(worlds)
                    .forEach((store, name) -> files.put(store, folder.get().resolve(name)));
        }
    }

    public long seconds() {
        return seconds;
    }

    public boolean selects(ChunkSummary chunk) {
        return chunk.inhabitedSeconds().stream().anyMatch(inhabited -> inhabited < seconds);
    }

    public void add(RegionFindings region) throws IOException {
        StoreFolder store = region.store();
        if (store.kind() != StoreFolder.Kind.CHUNKS) {
            return;
        }
        Set<ChunkPos> damaged =
                region.survey().damaged().stream().map(ChunkDamage::chunk).collect(Collectors.toSet());
        List<ChunkSummary> selected = region.survey().chunks().stream()
                .filter(chunk -> selects(chunk) && !damaged.contains(chunk.chunk()))
                .toList();
        Path file = files.get(store);
        if (file != null) {
            if (!amounts.containsKey(store)) {
                Files.writeString(Disk.temporaryOf(file), "");
            }
            String lines = selected.stream()
                    .map(chunk -> SelectionFile.lineOf(chunk.chunk()))
                    .collect(Collectors.joining());
            Files.writeString(Disk.temporaryOf(file), lines, APPEND);
        }
        long bytes = selected.stream().mapToLong(ChunkSummary::bytesOnDisk).sum();
        for (Path companion : Worlds.companionsOf(store, region.survey().file())) {
            bytes += bytesIn(companion, selected);
        }
        amounts.merge(store, new Amount(selected.size(), bytes), Amount::plus);
    }

    /** Gives the files their names, now that they are whole. */
    public List<OfDimension> finish() throws IOException {
        List<OfDimension> selections = new ArrayList<>();
        for (Map.Entry<StoreFolder, Amount> store : amounts.entrySet()) {
            Optional<Path> file = Optional.ofNullable(files.get(store.getKey()));
            if (file.isPresent()) {
                Files.move(Disk.temporaryOf(file.get()), file.get(), ATOMIC_MOVE);
            }
            selections.add(new OfDimension(store.getKey(), store.getValue(), file));
        }
        return selections;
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
}
