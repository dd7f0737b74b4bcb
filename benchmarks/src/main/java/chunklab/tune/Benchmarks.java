package chunklab.tune;

import static chunklab.bench.Contender.Kind.CODEC_LOAD;
import static chunklab.bench.Contender.Kind.CODEC_SAVE;
import static chunklab.bench.Contender.Kind.COMPRESS;
import static chunklab.bench.Contender.Kind.LOAD;
import static chunklab.bench.Contender.Kind.SAVE;
import static chunklab.bench.Contender.Kind.THREADS;
import static chunklab.bench.Contender.Kind.WRITE;

import chunklab.bench.Contender;
import chunklab.bench.Flame;
import chunklab.bench.Footprint;
import chunklab.region.DeflateEngine;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.stats.Measurement;
import chunklab.tune.advice.Saving;
import chunklab.tune.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;

/** What {@code tune} measures, and for how long. Most of the time goes to what this server's advice depends on. */
record Benchmarks(Server server, boolean quick, boolean flame, Progress progress) {
    private static final int LEAST_FORKS = 3;

    /** On a slow disk a turn takes seconds, so past the fewest forks, one is run only if it fits {@code budget}. */
    private record Group(String phase, List<Contender> contenders, int forks, int rounds, int millis, Duration budget) {
        boolean hasTimeForAnother(int done, long spentNanos) {
            return done < LEAST_FORKS || spentNanos + spentNanos / done <= budget.toNanos();
        }
    }

    List<Measurement> run(Jmh jmh, Path out) throws IOException {
        DiskProbe disk = DiskProbe.in(jmh.scratch());
        List<RunResult> results = new ArrayList<>();
        for (Group group : groups()) {
            results.addAll(Jmh.apart(group.contenders, forks(group, jmh, disk.rounds(group.contenders, group.rounds))));
            for (Contender contender : flame ? group.contenders : List.<Contender>of()) {
                progress.show("Drawing flame graphs", 0, 0);
                jmh.drawFlameGraph(contender, out.resolve("flame"));
            }
        }
        return SavedRun.read(Jmh.writeJson(results, out.resolve("jmh.json"))).measurements().stream()
                .map(one -> one.withFlameGraph(flame ? "flame/" + Flame.fileName(one.benchmark(), one.params()) : null))
                .toList();
    }

    private List<BenchmarkResult> forks(Group group, Jmh jmh, int rounds) throws IOException {
        List<BenchmarkResult> forks = new ArrayList<>();
        long start = System.nanoTime();
        while (forks.size() < group.forks && group.hasTimeForAnother(forks.size(), System.nanoTime() - start)) {
            progress.show(group.phase, forks.size(), group.forks);
            forks.add(jmh.interleave(group.contenders, rounds, group.millis));
        }
        return forks;
    }

    private List<Group> groups() {
        List<Contender> lanes = Saving.lanes(server);
        String[] choices = Footprint.choices().toArray(String[]::new);
        List<Group> groups = new ArrayList<>(List.of(
                new Group(
                        "Measuring each compression",
                        Stream.concat(CODEC_SAVE.of(choices).stream(), CODEC_LOAD.of(choices).stream())
                                .toList(),
                        quick ? 1 : 5,
                        4,
                        40,
                        Duration.ofSeconds(22)),
                // A disk's syncs are the noisiest thing that is measured, so they get the most time.
                new Group("Measuring the disk", lanes, quick ? 1 : 14, 8, 60, Duration.ofSeconds(48)),
                // A container's quota is enforced every tenth of a second, so a turn must span several of those.
                new Group(
                        "Measuring the cores", threads(), quick ? 1 : 6, quick ? 3 : 4, 250, Duration.ofSeconds(26))));
        if (!quick) {
            List<Contender> others =
                    context().filter(one -> !lanes.contains(one)).toList();
            groups.add(new Group("Measuring other ways to save", others, 1, 10, 50, Duration.ZERO));
        }
        return groups;
    }

    /** Half the count is where SMT would begin to show. */
    private static List<Contender> threads() {
        int cores = Runtime.getRuntime().availableProcessors();
        return THREADS.of(IntStream.of(1, cores / 4, cores / 2, cores)
                .filter(count -> count > 0)
                .distinct()
                .mapToObj(String::valueOf)
                .toArray(String[]::new));
    }

    /** What the page shows beside the game's own ways, and no advice depends on. */
    private static Stream<Contender> context() {
        return Stream.of(
                        COMPRESS.of("deflate", "lz4"),
                        DeflateEngine.LIBDEFLATE.effective() == DeflateEngine.JDK
                                ? COMPRESS.of()
                                : COMPRESS.of("libdeflate-1", "libdeflate-5", "zstd-3"),
                        SAVE.of("sync deflate", "batched libdeflate"),
                        WRITE.of("sync", "unsynced", "batched"),
                        LOAD.of("sync deflate", "sync lz4"))
                .flatMap(List::stream);
    }
}
