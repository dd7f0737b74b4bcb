package chunklab.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.harness.Jvm;
import chunklab.harness.SeedHook;
import chunklab.harness.Seeded;
import chunklab.harness.Tried;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer on each reader, in a JVM of its own. {@code -Dchunklab.fuzz=N} makes the runs N times as long. */
class FuzzTest {
    private static final int TIMES = Integer.getInteger("chunklab.fuzz", 1);
    private static final String READERS =
            String.join(File.pathSeparator, "chunklab.nbt.**", "chunklab.region.**", "chunklab.store.**");
    /** Jazzer reads every class that it can find before it starts, which can take longer than the runs. */
    private static final String READERS_CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.matches(
                    ".*(kotlin|lincheck|byte-buddy|jqwik|junit|jackson|commons-math|echarts)[^/\\\\]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));

    private static final String MODULES =
            "--limit-modules=java.instrument,java.logging,jdk.attach,jdk.management,jdk.unsupported";

    private static final String INJECTION_DETECTORS =
            """
            BigDecimal ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection
            NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection RegexRoadblocks ScriptEngineInjection
            ServerSideRequestForgery SqlInjection TemplateInjection UnsafeSanitizer XPathInjection XmlParserSsrfGuidance""".replaceAll("\\s+", File.pathSeparator).replaceAll("\\w+", "com.code_intelligence.jazzer.sanitizers.$0");
    private static final ChunkPos FIRST = new ChunkPos(0, 0);

    @TempDir
    Path folder;

    private void fuzz(Class<?> target, int runs, List<byte[]> inputs) throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        List<String> seeds = new ArrayList<>();
        for (byte[] seed : inputs) {
            seeds.add(Files.write(folder.resolve("seed" + seeds.size()), seed)
                    .getFileName()
                    .toString());
        }
        Process jazzer = new ProcessBuilder(Jvm.with(
                        List.of(
                                "-cp",
                                READERS_CLASS_PATH,
                                "-Xmx512m",
                                MODULES,
                                "-XX:TieredStopAtLevel=" + (TIMES == 1 ? 1 : 4),
                                "-Djdk.attach.allowAttachSelf=true",
                                "-Djava.io.tmpdir=" + folder),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + target.getName(),
                        "--instrumentation_includes=" + READERS,
                        "--custom_hook_includes=" + READERS,
                        "--mutator_framework=false",
                        "--disabled_hooks=" + INJECTION_DETECTORS,
                        "--trace=cmp",
                        // To libFuzzer, a seed of 0 means any.
                        "-seed=" + (Math.floorMod(SeedHook.seed(), Integer.MAX_VALUE) + 1),
                        "-runs=" + runs * TIMES,
                        "-max_len=2048",
                        "-reload=0",
                        // libFuzzer would count the memory of the process that started it. The heap's limit stands.
                        "-rss_limit_mb=0",
                        "-seed_inputs=" + String.join(",", seeds),
                        corpus))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String log = new String(jazzer.getInputStream().readAllBytes(), UTF_8);
        assertThat(jazzer.waitFor()).as(log).isZero();
        assertThat(log).contains("Instrumented chunklab.nbt.NbtCursor", "Done " + runs * TIMES + " runs");
        Tried.count((long) runs * TIMES, "fuzzed input");
    }

    @Test
    @Seeded
    void anyNbtIsReadOrRefused() throws Exception {
        CompoundTag everyKind = new CompoundTag()
                .putByte("b", 1)
                .put("s", new Tag.ShortTag((short) 2))
                .put("l", new Tag.LongTag(3))
                .put("f", new Tag.FloatTag(4))
                .put("d", new Tag.DoubleTag(5))
                .put("bytes", new Tag.ByteArrayTag(new byte[2]))
                .put("ints", new Tag.IntArrayTag(new int[2]))
                .put("longs", new Tag.LongArrayTag(new long[2]))
                .put("list", ListTag.of(List.of(new CompoundTag().putString("é", "\0€"))))
                .put("Level", RawRegion.terrain(FIRST));
        fuzz(NbtFuzzTarget.class, 20_000, List.of(Nbt.write(everyKind)));
    }

    @Test
    @Seeded
    void anyRegionFileIsReadOrNamedAsDamaged() throws Exception {
        List<byte[]> seeds = new ArrayList<>();
        for (int id = 1; id <= 4; id++) {
            RawRegion region = new RawRegion()
                    .add(FIRST)
                    .add(FIRST, Nbt.write(RawRegion.terrain(FIRST)), id, 0)
                    .addSidecar(FIRST.offset(1, 0), new byte[0], 2, 0)
                    .add(
                            FIRST.offset(2, 0),
                            Nbt.write(new CompoundTag().put("Position", new Tag.IntArrayTag(new int[] {2, 0}))),
                            id,
                            0);
            seeds.add(RegionFuzzTarget.piecesOf(region.file()));
        }
        fuzz(RegionFuzzTarget.class, 500, seeds);
    }
}
