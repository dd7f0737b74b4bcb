package chunklab.tune.advice;

import static chunklab.tune.logs.TroubleKind.FAILED_LOAD;
import static chunklab.tune.logs.TroubleKind.FAILED_SAVE;
import static chunklab.tune.logs.TroubleKind.STALLED;
import static chunklab.tune.logs.TroubleKind.STALLED_ON_A_CHUNK;

import chunklab.grid.ChunkPos;
import chunklab.reports.records.Trouble;
import chunklab.reports.text.Shell;
import chunklab.tune.logs.LoggedTrouble;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.server.Server;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What each trouble in the logs means, and the next step. It claims no cause that the logs do not show.
 *
 * @param toInspect empty if there is no world that {@code inspect} can read
 */
public record TroubleAdvice(ServerLogs logs, Server server, Optional<Path> toInspect) {
    private static final double MORE_HEAP = 1.5;
    private static final int MOST_NAMED = 3;
    private static final int MOST_CHUNKS_IN_A_COMMAND = 8;

    public List<Trouble> all() {
        return logs.troubles().stream().map(this::of).toList();
    }

    private Trouble of(LoggedTrouble logged) {
        Explanation words = wordsFor(logged);
        return new Trouble(
                logged.kind().id(),
                logged.count(),
                logged.lastIn(),
                DateTimeFormatter.ISO_LOCAL_TIME.format(logged.lastAt()),
                logged.recent(),
                logged.kind().losesData(),
                logged.chunks().stream()
                        .map(chunk -> new Trouble.Place(chunk.x(), chunk.z()))
                        .toList(),
                words.what(),
                words.meaning(),
                words.next(),
                words.command());
    }

    private Explanation wordsFor(LoggedTrouble logged) {
        return switch (logged.kind()) {
            case DISK_FULL -> diskFull();
            case OUT_OF_MEMORY -> outOfMemory(logged);
            case FAILED_SAVE ->
                new Explanation(
                        "A save failed",
                        "What had changed may be lost, and what was being written may be damaged." + places(logged),
                        "Stop the server, and check the world.",
                        inspect(logged.chunks()));
            case FAILED_LOAD ->
                new Explanation(
                        "A chunk could not be loaded",
                        "The server may have generated new land in its place." + places(logged),
                        "Keep your older backups, stop the server, and check the world.",
                        inspect(logged.chunks()));
            case NEWER_CHUNK ->
                new Explanation(
                        "The server met a chunk of a newer version of the game",
                        "A world cannot go back a version: what an older game saves over such a chunk is lost.",
                        "Run the version that saved it, or restore a backup from before. inspect shows the chunks' versions.",
                        inspect(List.of()));
            case STALLED_ON_A_CHUNK ->
                new Explanation(
                        "The server stood still, waiting for a chunk",
                        "Something needed a chunk at once, and the tick waited for it to be generated or read."
                                + places(logged),
                        "Pregenerate where players go. The server thread's stack in that log shows what asked.",
                        null);
            case STALLED -> new LagAdvice(logs).of("The server stopped responding", logged);
            case OVERLOADED -> new LagAdvice(logs).of("The server could not keep up", logged);
            case FAR_WRITE -> farWrite(logged);
        };
    }

    private Explanation diskFull() {
        // Those two give the command themselves, with their chunks.
        boolean check = toInspect.isPresent()
                && logs.trouble(FAILED_SAVE).or(() -> logs.trouble(FAILED_LOAD)).isEmpty();
        return new Explanation(
                "The disk was full",
                "Nothing can be saved while it is, and a file that was being written may be cut short.",
                "Free some space, or get a larger disk." + (check ? " Then check the world." : ""),
                check ? inspect(List.of()) : null);
    }

    private Explanation outOfMemory(LoggedTrouble logged) {
        if (logged.beyondHeap()) {
            return new Explanation(
                    "The server ran out of memory",
                    "It may then stop without saving. It lacked threads or memory outside the heap, which a larger heap does not give.",
                    "Leave more of the machine's memory free beside the heap, and look for a limit in the JVM's flags or the container.",
                    null);
        }
        return new Explanation(
                "The server ran out of memory",
                "With its heap full it slows to a crawl, and may stop without saving.",
                "Give it more heap, if the machine has the memory: "
                        + server.heapGiB()
                                .map(heap -> heap.to(Math.ceil(MORE_HEAP * heap.value()))
                                        .get(0))
                                .map(change ->
                                        change.line() + " in " + change.where() + " (now " + change.current() + ")")
                                .orElse("raise -Xmx, or the memory in your hosting panel")
                        + ". If it fills that too, something is leaking.",
                null);
    }

    private static Explanation farWrite(LoggedTrouble logged) {
        List<String> mods = logged.features().stream()
                .map(feature -> feature.substring(0, feature.indexOf(':')))
                .filter(mod -> !mod.equals("minecraft"))
                .distinct()
                .toList();
        return new Explanation(
                "A feature, such as a tree, reached too far from its chunk",
                "The game left those blocks out, so it is cut off."
                        + (logged.features().isEmpty() ? "" : " It was " + some(logged.features(), ", ") + "."),
                mods.isEmpty()
                        ? "No setting mends it. If a mod or data pack changes the terrain, update that or tell its author."
                        : "Update the mod or data pack that adds it, or tell its author: " + some(mods, ", ") + ".",
                null);
    }

    private static String places(LoggedTrouble logged) {
        List<String> chunks = logged.chunks().stream()
                .map(chunk -> "[" + chunk.x() + ", " + chunk.z() + "]")
                .toList();
        return chunks.isEmpty() ? "" : (chunks.size() > 1 ? " Chunks: " : " Chunk: ") + some(chunks, " ") + ".";
    }

    private static String some(List<String> all, String separator) {
        return all.stream().limit(MOST_NAMED).collect(Collectors.joining(separator))
                + (all.size() > MOST_NAMED ? " and more" : "");
    }

    private @Nullable String inspect(List<ChunkPos> chunks) {
        if (toInspect.isEmpty()) {
            return null;
        }
        List<String> words = new ArrayList<>(List.of("inspect", toInspect.get().toString()));
        for (ChunkPos chunk : chunks.size() > MOST_CHUNKS_IN_A_COMMAND ? List.<ChunkPos>of() : chunks) {
            words.addAll(List.of("--chunks", chunk.x() + "," + chunk.z()));
        }
        return Shell.chunklab(words);
    }
}
