package chunklab.tune;

import chunklab.bench.ChunkSample;
import chunklab.bench.Extras;
import chunklab.bench.Flame;
import chunklab.bench.Scratch;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.DeflateEngine;
import chunklab.reports.Measurement;
import chunklab.reports.SavedRun;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs {@code tune}'s benchmarks in a JMH process of their own, on a sample that has been saved in the scratch folder. */
record Benchmarks(Path scratch, Path out, String game, String scheduler, boolean quick, boolean flame) {
    private static final int MOST_TIMED_CHUNKS = 128;
    private static final int GENERATION_HEAP_MB = 384;
    private static final Pattern PROGRESS = Pattern.compile("# Run progress: (\\d+).*");

    List<Measurement> run(List<ChunkSample.Chunk> timed, Progress progress) throws IOException {
        saveSample(timed);
        int cores = Runtime.getRuntime().availableProcessors();
        String workers = IntStream.of(1, 2, 4, 8)
                .filter(count -> count <= Math.max(2, quick ? Math.min(4, cores) : cores))
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(","));
        String codecs = DeflateEngine.LIBDEFLATE.effective() == DeflateEngine.JDK
                ? "deflate,lz4"
                : "deflate,lz4,libdeflate-5,zstd-3";
        String shortRuns = quick ? "-f 0 -wi 1 -w 120ms -i 4 -r 50ms" : "-f 3 -wi 1 -w 450ms -i 2 -r 150ms";
        long heapMb = 128 + 8 * (Files.size(scratch.resolve("sample.nbt")) >> 20);
        ArrayNode results = new ObjectMapper().createArrayNode();
        results.addAll(jmh(
                "Measuring compression",
                shortRuns + " -p codec=" + codecs + " Codec.compress Codec.decompress",
                heapMb,
                progress));
        if (!quick && codecs.contains("libdeflate")) {
            results.addAll(jmh(
                    "Measuring other levels",
                    shortRuns + " -p codec=libdeflate-1,libdeflate-3,libdeflate-9 Codec.compress",
                    heapMb,
                    progress));
        }
        results.addAll(jmh("Measuring the disk", shortRuns + " Write.chunks Save.chunks Load.chunk", heapMb, progress));
        results.addAll(jmh(
                "Measuring the pipeline's parts",
                shortRuns + " Claims Bookkeeping.(dispatch|coalesce|allocate)",
                heapMb,
                progress));
        // In one JVM, since a fresh one spends seconds compiling the generator, on a core that a worker should have.
        results.addAll(jmh(
                "Measuring generation",
                (quick
                                ? "-wi 1 -i 3 -p side=4 -p scheduler=" + scheduler
                                : "-wi 2 -i 4 -p side=" + (cores > 2 ? 12 : 6))
                        + " -f 0 -w 1ms -r 1ms -p workers=" + workers + " -p game=" + game + " Generation",
                GENERATION_HEAP_MB,
                progress));
        Path json = Files.writeString(out.resolve("jmh.json"), results.toPrettyString());
        return SavedRun.read(json).measurements().stream()
                .map(one -> one.withFlameGraph(flame ? "flame/" + Flame.fileName(one.benchmark(), one.params()) : null))
                .toList();
    }

    private void saveSample(List<ChunkSample.Chunk> timed) throws IOException {
        List<ChunkSample.Chunk> chosen = new ArrayList<>(timed);
        Collections.shuffle(chosen, new Random(Simulation.SEED));
        List<Tag> chunks = chosen.stream()
                .limit(MOST_TIMED_CHUNKS)
                .<Tag>map(chunk -> new Tag.ByteArrayTag(chunk.nbt()))
                .toList();
        Files.write(scratch.resolve("sample.nbt"), Nbt.write(new CompoundTag().put("chunks", ListTag.of(chunks))));
    }

    /** The heap is fixed: left to grow, it takes a quarter of the machine's memory, in pauses that spoil short runs. */
    private ArrayNode jmh(String phase, String arguments, long heapMb, Progress progress) throws IOException {
        Path json = scratch.resolve("jmh.json");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Xms" + heapMb + "m",
                "-Xmx" + heapMb + "m",
                "-Xmn" + heapMb / 3 + "m",
                "-XX:+AlwaysPreTouch",
                "-Djmh.ignoreLock=true",
                "-D" + Scratch.PROPERTY + "=" + scratch,
                "-D" + ChunkSample.SAVED_PROPERTY + "=" + scratch.resolve("sample.nbt"),
                "-cp",
                System.getProperty("java.class.path"),
                "org.openjdk.jmh.Main",
                "-foe",
                "true",
                "-rf",
                "json",
                "-rff",
                json.toString(),
                "-prof",
                Extras.class.getName()));
        if (flame) {
            command.addAll(List.of("-prof", Flame.class.getName() + ":" + out.resolve("flame")));
        }
        command.addAll(List.of(arguments.split(" ", -1)));
        progress.show(phase, 0, 100);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String problem = "";
        try (BufferedReader output = process.inputReader()) {
            for (String line; (line = output.readLine()) != null; ) {
                Matcher percent = PROGRESS.matcher(line);
                if (percent.matches()) {
                    progress.show(phase, Long.parseLong(percent.group(1)), 100);
                } else if (problem.isEmpty() && line.matches("[\\w.]*(Exception|Error)\\b.*")) {
                    problem = ": " + line;
                }
            }
        }
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("the benchmarks " + (problem.isEmpty() ? "were interrupted" : "failed") + " while "
                    + phase.toLowerCase(Locale.ROOT) + problem);
        }
        return (ArrayNode) new ObjectMapper().readTree(Files.readAllBytes(json));
    }
}
