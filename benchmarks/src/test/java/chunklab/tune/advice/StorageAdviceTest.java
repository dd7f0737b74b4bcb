package chunklab.tune.advice;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.bench.Contender;
import chunklab.reports.records.Advice;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.stats.Measurement;
import chunklab.tune.logs.Logs;
import chunklab.tune.server.Server;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which compression, and whether to sync, on made-up disks. Deflate takes 1,000 µs, and LZ4 100. */
class StorageAdviceTest {
    private static final String[] PAPER = {"config/paper-global.yml", "chunk-system: {worker-threads: -1}"};
    private static final int TURNS = 16;

    @TempDir
    Path folder;

    private final List<ObservedRun> runs = new ArrayList<>();
    private double syncMicros = 100;
    private int stalledSyncs;
    private double swing = 1.01;

    private List<Advice> advice(Servers files) throws IOException {
        Server server = files.on(8);
        List<Measurement> all = Stream.concat(
                        Contender.Kind.CODEC_SAVE.of("deflate", "lz4").stream(), Saving.lanes(server).stream())
                .map(one -> Measurement.of(one.kind().benchmark, one.params(), List.of(turns(one.value())), Map.of()))
                .toList();
        return new Advisor(
                        server,
                        runs,
                        MadeUpAdvice.SPEEDS,
                        all,
                        new Advisor.Questions(Optional.empty(), Optional.empty()))
                .advice(MadeUpAdvice.WORLD, MadeUpAdvice.CRASHES).stream()
                        .filter(advice -> advice.id().matches("compression|sync-writes"))
                        .toList();
    }

    private List<Double> turns(String policy) {
        boolean sync = policy.startsWith("sync");
        double micros =
                (policy.endsWith("deflate") ? 1000 : policy.endsWith("lz4") ? 100 : 0) + (sync ? syncMicros : 20);
        return IntStream.range(0, TURNS)
                .mapToObj(turn ->
                        !sync ? micros : micros * Math.pow(swing, turn % 4 - 1.5) * (turn < stalledSyncs ? 300 : 1))
                .toList();
    }

    private List<String> lines(String version, String... files) throws IOException {
        return changes(Servers.of(folder, version, files)).stream()
                .map(Advice.Change::line)
                .toList();
    }

    private List<Advice.Change> changes(Servers server) throws IOException {
        return advice(server).stream()
                .flatMap(advice -> Stream.ofNullable(advice.change()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            26.2   | spigot.yml              | false | sync-chunk-writes=true
            26.2   | eula.txt                | false | sync-chunk-writes=true
            1.21.1 | config/moonrise.yml     | false | sync-chunk-writes=true
            26.2   | config/paper-global.yml | true  | -DPaper.enable-sync-chunk-writes=true
            1.17.1 | paper.yml               | true  | -DPaper.enable-sync-chunk-writes=true
            26.2   | config/paper-global.yml | false | -DPaper.enable-sync-chunk-writes=true sync-chunk-writes=true
            26.2   | config/c2me.toml        | false | -Dcom.ishland.c2me.chunkio.syncDiskWrites=true
            """)
    void onADiskThatAffordsItEachServerGetsTheLinesThatTurnSyncOn(
            String version, String mark, boolean property, String expected) throws IOException {
        Servers server = Servers.of(
                folder, version, mark, "", "server.properties", "sync-chunk-writes=" + property, "a.sh", "java -jar a");
        assertThat(server.on(8).syncWrites().value()).isFalse();
        List<Advice.Change> changes = changes(server);
        assertThat(changes).map(Advice.Change::line).containsExactly(expected.split(" ", -1));
        for (Advice.Change change : changes) {
            Path file = server.folder().resolve(change.file());
            Files.writeString(
                    file, change.key().startsWith("-D") ? "java " + change.line() + " -jar a" : change.line());
        }
        assertThat(server.on(8).syncWrites().value()).isTrue();
        assertThat(changes(server)).isEmpty();
    }

    @Test
    void syncIsGivenUpOnlyWhereItIsDetectablyTheLimitAndNeverTurnedOnThere() throws IOException {
        syncMicros = 60_000;
        assertThat(lines("26.2")).containsExactly("sync-chunk-writes=false");
        assertThat(lines("26.2", PAPER)).isEmpty();
        assertThat(lines("26.2", PAPER[0], PAPER[1], "a.sh", "java -DPaper.enable-sync-chunk-writes=true -jar a"))
                .containsExactly("-DPaper.enable-sync-chunk-writes=false");
        assertThat(lines("1.12.2")).isEmpty();
        swing = 1000;
        assertThat(lines("26.2")).isEmpty();
    }

    @Test
    void aDiskThatOnlyTheLargerPoolOutrunsIsGivenTheLineForAfterwards() throws IOException {
        Servers paper = Servers.of(folder, "26.2", PAPER);
        syncMicros = 6_000;
        assertThat(changes(paper)).isEmpty();
        assertThat(advice(paper).toString()).contains("afterwards put -DPaper.enable-sync-chunk-writes=true");
        syncMicros = 60_000;
        assertThat(advice(paper).toString()).doesNotContain("afterwards put");
    }

    @Test
    void oneStallChangesNoAdviceButADiskThatKeepsStallingIsNotToldToSync() throws IOException {
        stalledSyncs = 1;
        assertThat(lines("26.2")).isEmpty();
        assertThat(lines("26.2", PAPER)).hasSize(1);
        stalledSyncs = 4;
        assertThat(lines("26.2", PAPER)).isEmpty();
    }

    @Test
    void lz4IsForAnIoLaneThatCannotKeepUpAndDeflateForOneThatCanOrADiskThatIsFull() throws IOException {
        assertThat(lines("26.2", "server.properties", "region-file-compression=lz4"))
                .containsExactly("region-file-compression=deflate");
        runs.add(ObservedRun.given(1, 500));
        assertThat(lines("26.2")).containsExactly("region-file-compression=lz4");
        String[] full = {
            "logs/latest.log",
            Logs.of("Starting minecraft server version 26.2").file() + "java.io.IOException: No space left on device\n"
        };
        assertThat(lines("26.2", full)).isEmpty();
        assertThat(lines("26.2", full[0], full[1], "server.properties", "region-file-compression=lz4"))
                .containsExactly("region-file-compression=deflate");
    }
}
