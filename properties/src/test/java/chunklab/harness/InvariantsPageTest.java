package chunklab.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.exhibits.Topic;
import chunklab.reports.invariants.Invariant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class InvariantsPageTest {
    @TempDir
    Path folder;

    /** This and the next two are run only by the test below. */
    static class Mixed {
        @Test
        void itNeedsATool() {
            assumeTrue(false, "it needs a hammer");
        }

        @ParameterizedTest
        @ValueSource(booleans = {true, false})
        void oneCaseRuns(boolean runs) {
            assumeTrue(runs);
        }
    }

    @Disabled("it needs another system")
    static class SwitchedOff {
        @Test
        void itsClassIsOff() {}
    }

    static class BrokenSetup {
        @BeforeAll
        static void fail() {
            throw new IllegalStateException("no setup");
        }

        @Test
        void itNeverStarts() {}
    }

    @Test
    void aCheckThatDidNotRunIsOnThePageWithItsReason() throws IOException {
        Map<String, Invariant> seen = new LinkedHashMap<>();
        Path page = folder.resolve("invariants.html");
        LauncherFactory.create(LauncherConfig.builder()
                        .enableLauncherSessionListenerAutoRegistration(false)
                        .enableTestExecutionListenerAutoRegistration(false)
                        .build())
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(
                                        DiscoverySelectors.selectClass(Mixed.class),
                                        DiscoverySelectors.selectClass(SwitchedOff.class),
                                        DiscoverySelectors.selectClass(BrokenSetup.class))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .build(),
                        new InvariantsListener(seen));
        assertThat(seen.values())
                .extracting(one -> one.sentence() + " " + one.remark())
                .containsExactlyInAnyOrder(
                        "It needs a tool. Not run here: it needs a hammer",
                        "One case runs. 1 example",
                        "Its class is off. Not run here: it needs another system",
                        "It never starts. Fails after 1 example");
        for (Map.Entry<String, Invariant> one : seen.entrySet()) {
            // As if each had run in a JVM of its own.
            InvariantsWriter.write(
                    new InvariantsWriter.Results(Map.ofEntries(one), List.of()),
                    folder.resolve(one.getKey() + ".json"),
                    page);
        }
        assertThat(Files.readString(page)).contains("1 FAILED, and 1 held. 2 did not run here", "no setup");
    }

    @Test
    void aSentenceKeepsItsPunctuation() {
        assertThat(Sentences.of("theGamesSyncOrderLosesChunksInSidecarsToAMereKill"))
                .isEqualTo("The game's sync order loses chunks in sidecars to a mere kill.");
        assertThat(Sentences.of("aChunksBytesAreNeverAnothersAndChunksStay"))
                .isEqualTo("A chunk's bytes are never another's and chunks stay.");
        assertThat(Sentences.of("anIoLaneOf26_3ReadsLz4")).isEqualTo("An IO lane of 26.3 reads LZ4.");
    }

    @Test
    void aTestFindsItsSubjectByTheLongestPrefixOfItsName() {
        assertThat(Topic.of("chunklab.store.AnyNewTest#x")).isEqualTo(Topic.DAMAGE);
        assertThat(Topic.of("chunklab.store.IoWorkerProperties#x")).isEqualTo(Topic.COALESCING);
        assertThat(Topic.of("chunklab.generation.PipelineProperties#conflictingSteps"))
                .isEqualTo(Topic.LANES);
        assertThat(Topic.of("chunklab.unheardof.AnyNewTest#x")).isEqualTo(Topic.PROJECT);
    }
}
