package chunklab.worlds.survey;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.RegionHeader;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.Discrepancy.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Looks for each kind of {@link Discrepancy}. It only reads. */
final class Discrepancies {
    private record Dimension(Path world, String id) {}

    private Discrepancies() {}

    /** Bukkit's worlds for the nether and the end count as parts of the main one. */
    static List<Discrepancy> amongStores(Worlds worlds) throws IOException {
        List<Discrepancy> found = new ArrayList<>();
        Map<Dimension, Path> first = new HashMap<>();
        for (StoreFolder store : worlds.all().stores()) {
            if (store.path().endsWith(StoreFolder.Kind.CHUNKS.folderName())
                    && !store.regions().isEmpty()) {
                Path world = worlds.main().stores().contains(store) ? Path.of("") : worlds.worldOf(store);
                Path other = first.putIfAbsent(new Dimension(world, store.dimension()), store.path());
                if (other != null) {
                    found.add(new Discrepancy(Kind.TWO_FOLDERS, other, Optional.of(store.path()), 0, List.of()));
                }
            }
        }
        return found;
    }

    /** Unless the store is in a {@code wholeWorld}, a terrain file that is missing may only not have been copied. */
    static List<Discrepancy> inRegion(RecordJudge judge, RegionSurvey region, boolean wholeWorld) {
        StoreFolder store = judge.store();
        List<Discrepancy> found = new ArrayList<>();
        Path file = region.file();
        Optional<RegionHeader> header = headerOf(file);
        header.map(Gaps::of)
                .filter(gaps -> gaps.chunksGone() > 0)
                .ifPresent(gaps -> found.add(gone(file, header.orElseThrow(), gaps)));
        if (store.kind() == StoreFolder.Kind.CHUNKS) {
            if (region.chunks().isEmpty()
                    && region.damaged().isEmpty()
                    && header.filter(read -> !read.hasTimestamps()).isPresent()) {
                List<ChunkPos> facing = List.copyOf(Borders.facingFinished(file, judge, StorageOptions.defaults()));
                Discrepancy.of(Kind.EMPTIED, file, Optional.empty(), facing).ifPresent(found::add);
            }
            Discrepancy.of(Kind.UNLISTED_TERRAIN, file, Optional.empty(), region.unlisted())
                    .ifPresent(found::add);
            return found;
        }
        header.flatMap(read ->
                        Discrepancy.of(Kind.LOST_LOCATIONS, file, Optional.empty(), LostLocations.in(region, read)))
                .ifPresent(found::add);
        Path terrain = store.path()
                .resolveSibling(StoreFolder.Kind.CHUNKS.folderName())
                .resolve(RegionPos.ofFile(file).fileName());
        if (wholeWorld || Files.exists(terrain)) {
            headerOf(terrain)
                    .map(read -> chunks(region, chunk -> chunk.things() > 0 && locationOf(chunk.chunk(), read) == 0))
                    .flatMap(alone -> Discrepancy.of(Kind.WITHOUT_TERRAIN, file, Optional.of(terrain), alone))
                    .ifPresent(found::add);
        }
        Discrepancy.of(Kind.POINTS_IN_WRONG_SLOT, file, Optional.empty(), chunks(region, ChunkSummary::isAnothers))
                .ifPresent(found::add);
        Discrepancy.of(
                        Kind.WRONG_STORE,
                        file,
                        Optional.empty(),
                        chunks(region, chunk -> !chunk.shape().belongsIn(store)))
                .ifPresent(found::add);
        return found;
    }

    private static Discrepancy gone(Path file, RegionHeader header, Gaps gaps) {
        List<ChunkPos> known = IntStream.range(0, RegionPos.CHUNKS)
                .filter(slot -> header.locationAt(slot) == 0 && header.timestampAt(slot) == Gaps.LOST)
                .mapToObj(RegionPos.ofFile(file)::chunkAt)
                .toList();
        return gaps.isExact()
                ? Discrepancy.of(Kind.GONE, file, Optional.empty(), known).orElseThrow()
                : new Discrepancy(Kind.GONE_BY_ESTIMATE, file, Optional.empty(), gaps.chunksGone(), List.of());
    }

    private static List<ChunkPos> chunks(RegionSurvey region, Predicate<ChunkSummary> which) {
        return region.chunks().stream().filter(which).map(ChunkSummary::chunk).toList();
    }

    private static int locationOf(ChunkPos chunk, RegionHeader header) {
        return header.locationAt(slotOf(chunk));
    }

    private static int slotOf(ChunkPos chunk) {
        return chunk.region().slotOf(chunk);
    }

    /** A missing file lists nothing. Empty for one that cannot be read, which its own survey names. */
    private static Optional<RegionHeader> headerOf(Path region) {
        try (DiskFile file = Disk.real().open(region, Disk.Access.READ)) {
            return Optional.of(new RegionHeader(file.readUpTo(0, RegionHeader.BYTES)));
        } catch (NoSuchFileException missing) {
            return Optional.of(new RegionHeader(new byte[0]));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
