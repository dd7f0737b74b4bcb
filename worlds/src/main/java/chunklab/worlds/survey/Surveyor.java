package chunklab.worlds.survey;

import chunklab.exec.InOrder;
import chunklab.region.SidecarIndex;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** Reads the regions of some worlds on all cores, and gathers a {@link WorldSurvey} from them in order. */
final class Surveyor {
    private static final int MOST_HEAVY = 1000;
    private static final Comparator<HeavyChunk> LIGHTEST_FIRST = Comparator.comparingDouble(HeavyChunk::weight)
            .thenComparing(Comparator.comparing(HeavyChunk::file)
                    .thenComparingLong(heavy -> heavy.chunk().key())
                    .reversed());

    private record Job(Path file, RecordJudge judge, boolean wholeWorld) {}

    private record Oddness(Irregularity irregularity, Optional<Mishap> mishap) {}

    private final Worlds worlds;
    private final WorldTotals totals;
    private final DamagedChunks damaged = new DamagedChunks();
    private final ChunkRows<Oddness, IrregularChunk> irregular =
            new ChunkRows<>((file, chunk, odd) -> new IrregularChunk(file, chunk, odd.irregularity, odd.mishap));
    private final List<Discrepancy> discrepancies = new ArrayList<>();
    private final Set<Path> withLostHeader = new HashSet<>();
    private final Queue<HeavyChunk> heaviest = new PriorityQueue<>(LIGHTEST_FIRST);
    private long heavyChunks;

    Surveyor(Worlds worlds) {
        this.worlds = worlds;
        this.totals = new WorldTotals(worlds);
    }

    WorldSurvey run(WorldSurvey.Listener listener) throws IOException {
        List<Job> jobs = jobs();
        SidecarIndex sidecars = worlds.all().sidecars();
        InOrder.run(
                jobs, job -> RegionFindings.of(job.file, job.judge, job.wholeWorld, sidecars), (job, region, done) -> {
                    add(region);
                    listener.onRegion(region, done, jobs.size());
                });
        discrepancies.addAll(Discrepancies.amongStores(worlds));
        return new WorldSurvey(
                worlds,
                Collections.unmodifiableCollection(damaged),
                Collections.unmodifiableCollection(irregular),
                WorldFiles.of(worlds),
                discrepancies.stream()
                        .filter(this::stands)
                        .sorted(Comparator.comparing(Discrepancy::kind))
                        .toList(),
                heaviest.stream().sorted(LIGHTEST_FIRST.reversed()).toList(),
                heavyChunks,
                totals);
    }

    private List<Job> jobs() throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (StoreFolder store : worlds.all().stores()) {
            RecordJudge judge = RecordJudge.of(store);
            Path world = worlds.worldOf(store);
            boolean wholeWorld =
                    Files.exists(world.resolve("level.dat")) || Files.exists(world.resolve("level.dat_old"));
            worlds.all().filesOf(store).forEach(file -> jobs.add(new Job(file, judge, wholeWorld)));
        }
        return jobs;
    }

    private void add(RegionFindings region) {
        Path file = region.survey().file();
        totals.add(region);
        damaged.add(file, region.survey().damaged(), region.mishaps());
        irregular.add(
                file,
                region.survey().chunks().stream()
                        .filter(chunk -> chunk.irregularity().isPresent())
                        .toList(),
                ChunkSummary::chunk,
                chunk -> new Oddness(
                        chunk.irregularity().orElseThrow(), region.mishaps().of(chunk.chunk())));
        discrepancies.addAll(region.discrepancies());
        if (region.headerIsLost()) {
            withLostHeader.add(file);
        }
        heavyChunks += region.heavy().size();
        heaviest.addAll(region.heavy());
        while (heaviest.size() > MOST_HEAVY) {
            heaviest.remove();
        }
    }

    /** What was read from a lost header is no finding of its own: the terrain may be all there. */
    private boolean stands(Discrepancy discrepancy) {
        return !withLostHeader.contains(discrepancy.file())
                && discrepancy.other().filter(withLostHeader::contains).isEmpty();
    }
}
