package chunklab.tune.logs;

import static chunklab.tune.logs.TroubleKind.DISK_FULL;
import static chunklab.tune.logs.TroubleKind.FAILED_LOAD;
import static chunklab.tune.logs.TroubleKind.FAILED_SAVE;
import static chunklab.tune.logs.TroubleKind.OUT_OF_MEMORY;
import static chunklab.tune.logs.TroubleKind.OVERLOADED;
import static chunklab.tune.logs.TroubleKind.STALLED;
import static chunklab.tune.logs.TroubleKind.STALLED_ON_A_CHUNK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.grid.ChunkPos;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TroublesTest {
    private static final String BEHIND = "Can't keep up! Is the server overloaded? Running 2345ms or 46 ticks behind";
    private static final String STALL = "The server has not responded for 10 seconds! Creating thread dump";
    private static final String WAIT = "net.minecraft.server.level.ServerChunkCache.getChunk(ServerChunkCache.java:1)";

    private static final List<String> PREFIXES = List.of(
            "[%s] [Server thread/LEVEL]: ",
            "[%s LEVEL]: ",
            "[%s] [Region [world] #0/LEVEL]:  ",
            "[%s] [Server thread/LEVEL] ",
            "2013-09-01 %s [LEVEL] ",
            "[29Sep2026 %s.717] [Server thread/LEVEL] [net.minecraft.server.MinecraftServer/]: ",
            "2023-09-10 %s,405 LEVEL  [main] ");

    /** How players, and the plugins and bridges that speak for them, get their words into a log. */
    private static final List<String> QUOTING = List.of(
            "<Eve> ",
            "[Not Secure] <Eve> ",
            "[Eve] ",
            "[.Eve] ",
            "[Admin] [Eve] ",
            "* Eve ",
            "Eve: ",
            "Eve issued server command: /say ",
            "System chat: ",
            "<Eve> [12:00:00 ERROR]: ",
            "[Discord] <Eve> look:\n");

    @TempDir
    Path folder;

    private List<LoggedTrouble> read(String... files) throws IOException {
        new Servers(folder).with(files);
        return ServerLogs.read(ServerLogs.filesIn(folder)).troubles();
    }

    private List<LoggedTrouble> in(Logs log) throws IOException {
        return read("latest.log", log.file());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            OVERLOADED    |    | Can't keep up! Is the server overloaded? Running 2345ms or 46 ticks behind
            OVERLOADED    |    | Can't keep up! Did the system time change, or is the server overloaded? Running 2345ms behind
            STALLED       |    | The server has not responded for 10 seconds! Creating thread dump
            STALLED       |    | A single server tick took 60,00 seconds (should be max 0,05)
            FAR_WRITE     | 3  | Detected setBlock in a far chunk [3, -7], pos: BlockPos{x=1, y=2, z=3}, status: minecraft:features
            FAILED_SAVE   | 3  | Failed to save chunk [3, -7]
            FAILED_SAVE   | -3 | Failed to save chunk -3,-7
            FAILED_SAVE   | 3  | Failed to store chunk [3, -7]
            FAILED_SAVE   |    | Failed to save level ./world
            FAILED_LOAD   | 3  | Couldn't load chunk [3, -7]
            FAILED_LOAD   | 3  | Failed to read chunk data for task: Task for world: 'Eve2' at (3,-7) type: CHUNK_DATA
            DISK_FULL     |    | java.io.IOException: No space left on device
            DISK_FULL     |    | Caused by: java.nio.file.FileSystemException: a.dat: There is not enough space on the disk
            OUT_OF_MEMORY |    | java.lang.OutOfMemoryError: Java heap space
            OUT_OF_MEMORY |    | java.util.concurrent.CompletionException: java.lang.OutOfMemoryError: Java heap space
            NEWER_CHUNK   |    | java.lang.RuntimeException: Server attempted to load chunk saved with newer version of minecraft! 2 > 1
            """)
    void aTroubleIsReadInEveryFormatAndNeverFromChat(TroubleKind kind, Integer x, String message) throws IOException {
        StringBuilder log = new StringBuilder();
        for (String prefix : PREFIXES) {
            log.append(new Logs(prefix.replace("LEVEL", "ERROR"))
                    .say(message, "[SomeLogger] " + message, "It failed:")
                    .file());
            for (String quoting : QUOTING) {
                log.append(new Logs(prefix.replace("LEVEL", "INFO") + quoting)
                        .say(message)
                        .file());
            }
        }
        assertThat(read("latest.log", log.toString())).singleElement().satisfies(trouble -> {
            assertThat(trouble.kind()).isEqualTo(kind);
            // A cause that follows itself is of one trace.
            assertThat(trouble.count()).isEqualTo((message.startsWith("Caused") ? 1 : 2) * PREFIXES.size());
            assertThat(trouble.chunks()).isEqualTo(x == null ? List.of() : List.of(new ChunkPos(x, -7)));
        });
    }

    @Test
    void aPluginThatFailsToSaveItsOwnDataHasLostNoChunk() throws IOException {
        assertThat(in(Logs.of()
                        .from(
                                "Server thread/ERROR",
                                "[Claims] Failed to save chunk claims",
                                "Failed to read chunk loaders")))
                .isEmpty();
    }

    @Test
    void aLogOfAnUnknownLayoutIsNotTakenToBeFreeOfTrouble() throws IOException {
        assertThat(read("latest.log", "1700000000 | warn | " + BEHIND, "2025-01-01.log", ""))
                .isEmpty();
        assertThat(ServerLogs.read(ServerLogs.filesIn(folder)))
                .returns(2, ServerLogs::files)
                .returns(1, logs -> logs.warnings().size());
    }

    @Test
    void anExceptionCountsOnceWithAllItsCauses() throws IOException {
        Logs log = Logs.of();
        for (int x = 0; x < 3; x++) {
            log.from("IO-Worker-1/ERROR", "Failed to save chunk [" + x + ", -7]")
                    .bare(
                            "java.util.concurrent.CompletionException: java.io.IOException: No space left on device",
                            "\tat a.B.c(B.java:1)",
                            "Caused by: java.io.IOException: No space left on device",
                            "\t... 3 more");
        }
        assertThat(in(log))
                .extracting(LoggedTrouble::kind, LoggedTrouble::count)
                .containsExactly(tuple(DISK_FULL, 3), tuple(FAILED_SAVE, 3));
    }

    @Test
    void aStallIsOnAChunkOnlyIfTheServerThreadWaitsForOne() throws IOException {
        String paper = "Paper Watchdog Thread/ERROR";
        String game = "Server Watchdog/ERROR";
        String tick = "A single server tick took 60.00 seconds (should be max 0.05)";
        Logs others = Logs.of()
                .from(paper, STALL, "Current Thread: Server thread", "\t\ta.Plugin.run(Plugin.java:1)")
                .from("Worker-Main-1/WARN", "It failed")
                .bare("\tat " + WAIT)
                .from(paper, "Current Thread: Worker-Main-1", "\t\t" + WAIT)
                .from(game, tick)
                .bare("\tat " + WAIT.replace("getChunk", "getChunkNow"), "\"Worker-Main-1\" Id=3", "\tat " + WAIT);
        assertThat(in(others))
                .extracting(LoggedTrouble::kind, LoggedTrouble::count, LoggedTrouble::longestSeconds)
                .containsExactly(tuple(STALLED, 2, 60.0));
        Logs waiting = Logs.of()
                .from(paper, STALL, "[ChunkTaskScheduler] Chunk wait: [( 3,-7) in 'Eve']")
                .from(paper, "Current Thread: Server thread", "\t\t" + WAIT)
                .from(game, tick)
                .bare("\"main\" Id=1", "\"Server thread\" Id=2", "\tat " + WAIT, "\tat " + WAIT);
        assertThat(in(waiting))
                .extracting(LoggedTrouble::kind, LoggedTrouble::count, LoggedTrouble::chunks)
                .containsExactly(
                        tuple(STALLED_ON_A_CHUNK, 2, List.of(new ChunkPos(3, -7))), tuple(STALLED, 2, List.of()));
    }

    @Test
    void theLagThatAWaitForAChunkLeavesIsPutDownToThatWait() throws IOException {
        Logs log = Logs.of()
                .run(60, 20)
                .from("Paper Watchdog Thread/ERROR", STALL, "Chunk wait: [( 3,-7) in 'world']")
                .after(2)
                .say(BEHIND.replace("2345ms", "12000ms"))
                .after(15)
                .say(BEHIND);
        assertThat(in(log))
                .filteredOn(trouble -> trouble.kind() != STALLED_ON_A_CHUNK)
                .extracting(LoggedTrouble::kind, LoggedTrouble::whileWaiting, LoggedTrouble::duringPregeneration)
                .containsExactly(tuple(STALLED, 1, 0), tuple(OVERLOADED, 1, 1));
    }

    @Test
    void lagIsPutDownToChunkyOnlyWhileItRuns() throws IOException {
        Logs log = Logs.of(BEHIND)
                .run(60, 20)
                .say(BEHIND, "[Chunky] Task paused for world.", BEHIND, "[Chunky] Task continuing for world.")
                .after(3000)
                .say(BEHIND)
                .finish()
                .say(BEHIND)
                .run(60, 20)
                .after(3000)
                .say(BEHIND);
        assertThat(in(log))
                .extracting(LoggedTrouble::count, LoggedTrouble::duringPregeneration)
                .containsExactly(tuple(6, 2));
    }

    @Test
    void recentLossOfDataLeadsAndOldTroubleComesLast() throws IOException {
        List<LoggedTrouble> troubles = read(
                "2025-01-01-1.log.gz",
                Logs.of(BEHIND, "Couldn't load chunk [1, 2]").file(),
                "2025-03-01-1.log.gz",
                Logs.of("It failed").bare("java.lang.OutOfMemoryError").file(),
                "latest.log",
                Logs.of(BEHIND).file());
        assertThat(troubles)
                .extracting(LoggedTrouble::kind, LoggedTrouble::count, LoggedTrouble::lastIn, LoggedTrouble::isUrgent)
                .containsExactly(
                        tuple(OUT_OF_MEMORY, 1, "2025-03-01-1.log.gz", true),
                        tuple(OVERLOADED, 2, "latest.log", false),
                        tuple(FAILED_LOAD, 1, "2025-01-01-1.log.gz", false));
    }

    @Test
    void farWritesNameTheirFeaturesByHowOftenEachDidIt() throws IOException {
        String write =
                "Detected setBlock in a far chunk [3, -7], pos: BlockPos{x=1, y=2, z=3}, status: minecraft:features,"
                        + " currently generating: ResourceKey[minecraft:worldgen/placed_feature / ";
        assertThat(in(Logs.of(write + "a:rock]", write + "somemod:big/tree]", write + "somemod:big/tree]")))
                .flatExtracting(LoggedTrouble::features)
                .containsExactly("somemod:big/tree", "a:rock");
    }

    @ParameterizedTest
    @CsvSource({"Java heap space,false", "Metaspace,true", "unable to create native thread,true"})
    void memoryOutsideTheHeapIsToldApart(String what, boolean beyondHeap) throws IOException {
        assertThat(in(Logs.of("java.lang.OutOfMemoryError: " + what)))
                .extracting(LoggedTrouble::beyondHeap)
                .containsExactly(beyondHeap);
    }
}
