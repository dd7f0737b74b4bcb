package chunklab.tune.advice;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.records.Advice;
import chunklab.tune.logs.Logs;
import chunklab.tune.server.Server;
import chunklab.tune.server.Servers;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No line is given that the server would not obey, and none without its catch. */
class ObeyedAdviceTest extends MadeUpAdvice {
    /** On 16 cores. A tilde is a new line, and the lines that are expected are parted by commas. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.20.1 | 2 | 9 | enabled = false                               | globalExecutorParallelism = 14,enabled = true
            1.20.1 | 2 | 9 | enabled = "default"                           | globalExecutorParallelism = 14,enabled = true
            1.20.1 | 3 | 1 | enabled = "default"                           | globalExecutorParallelism = 14
            1.19.4 | 3 | 9 | enabled = "default"                           | globalExecutorParallelism = 14,enabled = true
            1.20.2 | 8 | 2 | enabled = "default"                           | globalExecutorParallelism = 14,enabled = true
            1.20.2 | 2 | 3 | enabled = "default"                           | globalExecutorParallelism = 14
            1.20.4 | 4 | 4 | enabled = true~allowThreadedFeatures = false  | globalExecutorParallelism = 14,allowThreadedFeatures = true
            1.21.1 | 2 | 2 | enabled = false                               | globalExecutorParallelism = 14
            """)
    void c2meGetsALargerPoolOnlyWithTheSwitchesThatPutItToWork(
            String version, int pool, int ownChoice, String switches, String expected) throws IOException {
        String toml = "# (Default: " + ownChoice + ") Configures the parallelism of global executor\n"
                + "globalExecutorParallelism = " + pool + "\n[threadedWorldGen]\n" + switches.replace('~', '\n');
        assertThat(lines(advisor(version, 16, C2ME[0], toml))).containsExactly(expected.split(",", -1));
    }

    @Test
    void aSmallerPoolDoesNotSwitchC2meOffByTheWay() throws IOException {
        Server server = Servers.of(folder, "1.20.1", C2ME[0], "globalExecutorParallelism = 6")
                .on(4);
        assertThat(server.workers().to(2))
                .extracting(Advice.Change::line)
                .containsExactly("globalExecutorParallelism = 2", "enabled = true");
    }

    /** For 7 workers. */
    @ParameterizedTest
    @CsvSource({"1.20.1,,9", "1.21.1,,5", "26.2,,5", "26.2,threadPoolPriorityPreset = 1,3"})
    void c2mesHeapIsByTheRuleOfItsBuild(String version, String key, int gibibytes) throws IOException {
        String toml = C2ME[1] + "\n" + (key == null ? "" : key);
        assertThat(lines(advisor(version, 8, C2ME[0], toml, "a.sh", "java -Xmx2G -jar a")))
                .endsWith("-Xmx" + gibibytes + "G");
    }

    @ParameterizedTest
    @CsvSource({"false,2", "true,1"})
    void moonrisesSwitchComesWithTheCommandThatMakesItWork(boolean written, int lines) throws IOException {
        Advisor advisor = advisor(
                "1.21.1", 7, "config/moonrise.yml", "chunk-system: {population-gen-parallelism: " + written + "}");
        assertThat(lines(advisor)).hasSize(lines);
        assertThat(answer(advisor, "parallel-generation"))
                .contains("/moonrise reload")
                .doesNotContain("restart");
        assertThat(advisor.points().get(0).scheduler()).isEqualTo("serial-queue");
    }

    @Test
    void moreIoThreadsComeWithWhatTheyDoToAHardDisk() throws IOException {
        writeMicros = 22_000;
        syncMicros = 44_000;
        assertThat(answer(advisor("26.2", 6, PAPER), "io-threads")).contains("hard disk");
    }

    @Test
    void aServerThatRanOutOfMemoryIsNeitherSoldCoresNorToldToHoldMoreChunks() throws IOException {
        String log = Logs.paper(2)
                .bare("java.lang.OutOfMemoryError: Java heap space")
                .file();
        assertThat(advisor("1.21.10", 16, "logs/latest.log", log).advice(WORLD, CRASHES))
                .extracting(Advice::id)
                .doesNotContain("chunky-in-flight");
        assertThat(advisor("1.21.10", 2, "logs/latest.log", log).advice(WORLD, CRASHES))
                .noneMatch(advice ->
                        advice.id().equals("other-remedy") || advice.answer().contains("cores"));
    }

    @Test
    void aServerIsNotSentToSoftwareThatCannotRunItsMods() throws IOException {
        assertThat(advisor("1.20.1", 16, "arclight.conf", "").outlook(WORLD).curves())
                .hasSize(1);
    }

    @Test
    void anUnknownServerGetsNoLineAndNoPromiseOfAGain() throws IOException {
        Advisor advisor = advisor(
                "1.21",
                8,
                "logs/latest.log",
                Logs.of("This server is running Mystery version 3").file());
        assertThat(advisor.outlook(WORLD).curves()).hasSize(1);
        assertThat(advisor.advice(WORLD, CRASHES))
                .noneMatch(advice -> advice.change() != null || advice.id().equals("other-remedy"));
    }
}
