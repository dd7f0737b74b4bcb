package chunklab.bench;

import static org.openjdk.jmh.annotations.Level.Iteration;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Runs other benchmarks in turn, one in each iteration. A machine's speed drifts by the second, and contenders that
 * take turns meet the same drift. The score of the whole is a mixture: {@code tune} takes the iterations apart.
 */
public class Interleaved extends Defaults {
    @Param("COMPRESS:deflate;COMPRESS:lz4")
    public String contenders;

    private interface Work {
        void run(Blackhole sink, Latency latency) throws IOException;
    }

    private record Turn(Work work, Map<String, Double> gauges) {}

    private final List<Turn> turns = new ArrayList<>();
    private final List<Closeable> open = new ArrayList<>();
    private int iterations;
    private Turn current;

    @Setup
    public void setUp() throws IOException {
        for (Contender contender : Contender.decode(contenders)) {
            turns.add(new Turn(prepare(contender), Extras.replaceGauges(Map.of())));
        }
    }

    @Setup(Iteration)
    public void nextTurn() {
        current = turns.get(iterations++ % turns.size());
        Extras.replaceGauges(current.gauges);
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void turn(Blackhole sink, Latency latency) throws IOException {
        current.work.run(sink, latency);
    }

    private Work prepare(Contender contender) throws IOException {
        return switch (contender.kind()) {
            case COMPRESS -> {
                Codec codec = codec(contender);
                yield repeated((sink, latency) -> sink.consume(codec.compress()));
            }
            case CODEC_SAVE -> {
                Codec codec = codec(contender);
                yield (sink, latency) -> codec.save();
            }
            case CODEC_LOAD -> {
                Codec codec = codec(contender);
                yield (sink, latency) -> sink.consume(codec.load());
            }
            case SAVE -> {
                Save save = new Save();
                save.policy = contender.value();
                save.setUp();
                open.add(save::tearDown);
                yield (sink, latency) -> save.chunks();
            }
            case WRITE -> {
                Write write = new Write();
                write.writes = contender.value();
                write.pattern = Contender.WRITE_PATTERN;
                write.setUp();
                open.add(write::tearDown);
                yield (sink, latency) -> write.chunks(latency);
            }
            case LOAD -> {
                Load load = new Load();
                load.policy = contender.value();
                load.setUp();
                open.add(load::tearDown);
                yield repeated((sink, latency) -> sink.consume(load.chunk(latency)));
            }
            case THREADS -> {
                BareThreads threads = new BareThreads();
                threads.workers = Integer.parseInt(contender.value());
                threads.setUp();
                open.add(threads::tearDown);
                yield (sink, latency) -> threads.encodeAndCompress();
            }
        };
    }

    private Codec codec(Contender contender) throws IOException {
        Codec codec = new Codec();
        codec.codec = contender.value();
        codec.open(ChunkSample.forBenchmarks(), new Sizes());
        Extras.gauge("streamChunks", codec.streamChunks);
        open.add(codec::tearDown);
        return codec;
    }

    private static Work repeated(Work one) {
        return (sink, latency) -> {
            for (int i = 0; i < Store.IN_FLIGHT; i++) {
                one.run(sink, latency);
            }
        };
    }

    @TearDown
    public void tearDown() throws IOException {
        for (Closeable each : open) {
            each.close();
        }
    }
}
