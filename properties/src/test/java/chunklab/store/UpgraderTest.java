package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.StorageOptions;
import chunklab.worlds.find.MainWorld;
import chunklab.worlds.survey.ChunkSummary;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpgraderTest {
    static final UpgradeOptions RECREATE = UpgradeOptions.defaults().withRecreate(true);

    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);

    @TempDir
    Path world;

    static List<RegionPlan> run(Path folder, UpgradeOptions options) throws IOException {
        try (Threads threads = Threads.real(2)) {
            return new WorldUpgrader(MainWorld.find(folder), options, threads, (writing, done, total) -> {}).run();
        }
    }

    static void link(Path link, Path target) {
        try {
            Files.createSymbolicLink(link, target);
        } catch (IOException notAllowed) {
            org.junit.jupiter.api.Assumptions.abort("this user may not make links");
        }
    }

    private static UpgradeOptions to(Compression compression) {
        return UpgradeOptions.defaults().withCompression(compression);
    }

    private static List<Compression> compressions(Path file) {
        return Surveys.of(file, StorageOptions.defaults()).chunks().stream()
                .map(ChunkSummary::compression)
                .toList();
    }

    private void levelDat(int dataVersion) throws IOException {
        Files.write(
                world.resolve("level.dat"),
                RawRegion.stream(
                        Nbt.write(new CompoundTag().put("Data", new CompoundTag().putInt("DataVersion", dataVersion))),
                        1));
    }

    @Test
    void everyStoreOfEveryDimensionIsRecompressedOnceAndThenLeftAlone() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String store : List.of("region", "poi", "DIM-1/entities", "dimensions/mod/deep/region")) {
            files.add(new RawRegion()
                    .add(A)
                    .add(B, RawRegion.padded(B, 9, false), 4, 0)
                    .writeTo(world.resolve(store)));
        }
        List<String> heard = new ArrayList<>();
        try (Threads threads = Threads.real(2)) {
            WorldUpgrader upgrader = new WorldUpgrader(
                    WorldFolder.find(world),
                    to(Compression.LZ4),
                    threads,
                    (writing, done, total) -> heard.add(writing + " " + done + "/" + total));
            assertThat(upgrader.plan())
                    .hasSize(4)
                    .allMatch(plan -> plan.rewrite()
                            && plan.chunks() == 2
                            && plan.changedChunks() == 1
                            && plan.bytesBefore() == 4 * 4096);
            assertThat(files).allMatch(file -> compressions(file).contains(Compression.DEFLATE));
            upgrader.run();
        }
        assertThat(heard).hasSize(12).startsWith("false 1/4").endsWith("true 4/4");
        assertThat(files).allMatch(file -> compressions(file).equals(List.of(Compression.LZ4, Compression.LZ4)));
        assertThat(run(world, to(Compression.LZ4))).noneMatch(RegionPlan::rewrite);
    }

    @Test
    void onlyWhatTheHookChangesIsWrittenAndEachChunkKeepsItsCompression() throws IOException {
        RawRegion region = new RawRegion().add(A).add(B, Nbt.write(RawRegion.terrain(B)), 4, 0);
        Path path = region.writeTo(world.resolve("region"));
        UpgradeOptions fix = new UpgradeOptions(
                Optional.empty(),
                false,
                Optional.of(tag -> tag.getInt("xPos").orElseThrow() == 1 ? tag.putInt("DataVersion", 5000) : tag),
                false);
        assertThat(run(world, fix).get(0).changedChunks()).isEqualTo(1);
        region.contents.put(B, Nbt.write(RawRegion.terrain(B).putInt("DataVersion", 5000)));
        region.assertReadsBack(path);
        assertThat(compressions(path)).containsExactly(Compression.DEFLATE, Compression.LZ4);
        assertThat(run(world, fix)).noneMatch(RegionPlan::rewrite);
    }

    @Test
    void aChunkThatStaysInASidecarKeepsItsCompressionAndCountsAsDone() throws IOException {
        Path path = new RawRegion()
                .addSidecar(A, RawRegion.padded(A, 1_100_000, true), 2, 0)
                .add(B)
                .writeTo(world.resolve("region"));
        long before = Files.size(path) + Files.size(path.resolveSibling("c.0.0.mcc"));
        assertThat(run(world, to(Compression.LZ4)))
                .singleElement()
                .matches(plan -> plan.keptCompression().equals(List.of(A)) && plan.bytesBefore() == before);
        assertThat(compressions(path)).containsExactly(Compression.DEFLATE, Compression.LZ4);
        assertThat(run(world, to(Compression.LZ4)))
                .singleElement()
                .matches(plan -> !plan.rewrite() && plan.keptCompression().equals(List.of(A)));
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void newFilesHaveTheOwnerAndModeOfTheOld() throws IOException {
        Path path = new RawRegion()
                .add(A, RawRegion.padded(A, 1_100_000, false), 2, 0)
                .writeTo(world.resolve("region"));
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-rw----"));
        if (Files.getAttribute(path, "unix:uid").equals(0)) {
            Files.setAttribute(path, "unix:uid", 4321);
            Files.setAttribute(path, "unix:gid", 8765);
        }
        Map<String, Object> before = Files.readAttributes(path, "unix:uid,gid,mode");
        run(world, to(Compression.NONE));
        assertThat(Files.readAttributes(path, "unix:uid,gid,mode")).isEqualTo(before);
        assertThat(Files.readAttributes(path.resolveSibling("c.0.0.mcc"), "unix:uid,gid,mode"))
                .isEqualTo(before);
    }

    @Test
    void aRegionWithDamageOrWithRecordsButNoEntryIsNotTouched() throws IOException {
        RawRegion hurt =
                new RawRegion().freeSectors(2).add(A).add(B).change(file -> file.bytes.put(4 * 4096 + 4, (byte) 9));
        RawRegion emptied =
                new RawRegion().add(A, Nbt.write(new CompoundTag()), 2, 0).change(file -> file.bytes.putInt(0, 0));
        Path hurtPath = hurt.writeTo(world.resolve("region"));
        Path emptiedPath = emptied.writeTo(world.resolve("entities"));
        Path sound = new RawRegion().freeSectors(2).add(A).writeTo(world.resolve("poi"));
        List<RegionPlan> plans = run(world, RECREATE);
        assertThat(plans)
                .extracting(plan -> plan.damaged().size() + " " + !plan.notes().isEmpty())
                .containsExactly("1 false", "0 true", "0 false");
        assertThat(hurtPath).hasBinaryContent(hurt.file());
        assertThat(emptiedPath).hasBinaryContent(emptied.file());
        assertThat(sound).hasSize(3 * 4096);
    }

    @Test
    void prunedChunksAndOrphanedSidecarsGoOnlyWhenAskedAndAreNamed() throws IOException {
        RawRegion region = new RawRegion().add(A).add(A).add(B).change(file -> file.bytes.putInt(4, 0));
        region.sidecars.put("c.5.5.mcc", new byte[9]);
        Path path = region.writeTo(world.resolve("region"));
        assertThat(Surveys.of(path, StorageOptions.defaults()).unlisted()).containsExactly(B);
        assertThat(run(world, UpgradeOptions.defaults())).noneMatch(RegionPlan::rewrite);
        assertThat(String.join(
                        "; ", run(world, RECREATE.withDropUnlisted(true)).get(0).notes()))
                .contains("removes c.5.5.mcc", "1 chunk(s) that the header does not list, such as (1, 0)");
        assertThat(path).hasSize(3 * 4096);
        assertThat(path.getParent().toFile().list()).containsExactly("r.0.0.mca");
    }

    @Test
    void withAnIndexOfItsFolderARegionAsksOnlyForTheNamesThatAreThere() throws IOException {
        RawRegion region = new RawRegion().add(A);
        region.sidecars.put("c.1.0.mcc", RawRegion.stream(Nbt.write(RawRegion.terrain(B)), 2));
        region.sidecars.put("c.2.0.mcc.tmp", new byte[9]);
        region.sidecars.put("c.40.0.mcc", new byte[9]);
        Path path = region.writeTo(world.resolve("region"));
        List<Object> asked = new ArrayList<>();
        InvocationHandler counting = (self, method, arguments) -> {
            if (method.getName().equals("exists")) {
                asked.add(arguments[0]);
            }
            return method.invoke(Disk.real(), arguments);
        };
        Disk disk = (Disk) Proxy.newProxyInstance(Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, counting);
        RegionPlan plan = new RegionUpgrader(
                        RECREATE.withDropUnlisted(true),
                        StorageOptions.defaults().with(disk),
                        WorldFolder.find(world).sidecars())
                .plan(path, OptionalInt.empty(), RegionUpgrader.Sizing.EXACT);
        assertThat(plan.unlisted()).containsExactly(B);
        assertThat(String.join("; ", plan.notes()))
                .contains("c.1.0.mcc", "c.2.0.mcc.tmp")
                .doesNotContain("c.40");
        assertThat(asked).hasSizeLessThan(10);
    }

    /** Of 1.7: its chunks name no DataVersion. */
    private static byte[] ancient(ChunkPos chunk, int padding, boolean random) throws IOException {
        return Nbt.write(Nbt.read(RawRegion.padded(chunk, padding, random)).remove("DataVersion"));
    }

    @Test
    void aLongRecordNeverMovesToASidecar() throws IOException {
        RawRegion region =
                new RawRegion().add(A, ancient(A, 1_100_000, true), 2, 0).add(B, ancient(B, 1_100_000, true), 1, 0);
        Path path = region.writeTo(world.resolve("region"));
        for (UpgradeOptions options :
                List.of(to(Compression.DEFLATE), RECREATE.withHook(tag -> tag.putInt("fixed", 1)))) {
            RegionPlan plan = run(world, options).get(0);
            assertThat(plan.changedChunks()).isPositive();
            assertThat(path).hasSize(plan.bytesAfter());
            assertThat(path.getParent().toFile().list()).containsExactly("r.0.0.mca");
        }
        for (ChunkPos chunk : List.of(A, B)) {
            region.contents.put(
                    chunk, Nbt.write(Nbt.read(region.contents.get(chunk)).putInt("fixed", 1)));
        }
        region.assertReadsBack(path);
    }

    @Test
    void aChunkGrowsIntoASidecarOnlyIfItsGameReadsThem() throws IOException {
        RawRegion region = new RawRegion().add(A, ancient(A, 9, false), 2, 0);
        Path path = region.writeTo(world.resolve("region"));
        Tag filler = new Tag.ByteArrayTag(RawRegion.padded(A, 1_100_000, true));
        UpgradeOptions grow = UpgradeOptions.defaults().withHook(tag -> tag.put("filler", filler));
        assertThat(run(world, grow).get(0).notes()).singleElement().matches(note -> note.contains("before 1.15"));
        levelDat(2199);
        assertThat(run(world, grow)).noneMatch(RegionPlan::rewrite);
        assertThat(path).hasBinaryContent(region.file());
        levelDat(2200);
        run(world, grow);
        assertThat(path.resolveSibling("c.0.0.mcc")).exists();
    }

    @Test
    void onlyTheWorldThatWasNamedIsFoundHoweverItsSurroundingsAreCalled() throws IOException {
        Path server = world.toRealPath().resolve("dimensions/server");
        for (String store : List.of(
                "poi",
                "backups/old/region",
                "world/region",
                "world/dimensions/mod/poi/region",
                "world/dimensions/mod/poi/deep/region",
                "world_nether/region",
                "world_the_end/DIM1/region")) {
            new RawRegion().add(A).writeTo(server.resolve(store));
        }
        Files.createFile(server.resolve("server.properties"));
        link(world.resolve("short"), server.resolve("world"));
        link(world.resolve("mods"), server.resolve("world/dimensions"));
        // Windows takes ".." by its letters.
        for (Path way : List.of(
                server, world.resolve("short"), world.resolve(File.separatorChar == '/' ? "mods/.." : "short"))) {
            assertThat(MainWorld.find(way).stores())
                    .extracting(StoreFolder::dimension)
                    .containsExactly("minecraft:overworld", "mod:poi", "mod:poi/deep", "minecraft:the_end");
        }
        link(server.resolve("world/entities"), world.resolve("unmounted"));
        assertThatThrownBy(() -> MainWorld.find(server))
                .hasMessageContaining("entities is a link that leads to no folder");
    }

    @Test
    void aRegionFileThatIsALinkStaysOne() throws IOException {
        Path target = new RawRegion().freeSectors(2).add(A).writeTo(world.resolve("elsewhere"));
        Path link = Files.createDirectories(world.resolve("region")).resolve("r.0.0.mca");
        link(link, target);
        assertThat(run(world, RECREATE).get(0).notes()).singleElement().matches(note -> note.contains("link"));
        assertThat(link).isSymbolicLink();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "world", "world/DIM1", "world/DIM1/region", "world/DIM1/region/r.0.0.mca"})
    void aWorldInUseIsRefusedWhicheverPartOfItIsNamed(String part) throws IOException {
        RawRegion region = new RawRegion().freeSectors(1).add(A);
        Path path = region.writeTo(world.resolve("world/DIM1/region"));
        try (WorldLock held = WorldLock.acquire(world.resolve("world"))) {
            assertThatThrownBy(() -> run(world.resolve(part), RECREATE)).hasMessageContaining("in use");
        }
        assertThat(path).hasBinaryContent(region.file());
    }

    @Test
    void aWorldFromBefore1_20_5TakesOnlyDeflateByItsLevelDatOrElseItsNewestChunk() throws IOException {
        RawRegion old = new RawRegion().add(A, Nbt.write(RawRegion.terrain(A).putInt("DataVersion", 3836)), 1, 0);
        Path path = old.writeTo(world.resolve("region"));
        for (Compression compression : List.of(Compression.LZ4, Compression.NONE)) {
            assertThatThrownBy(() -> run(world, to(compression)))
                    .hasMessageContaining("before 1.20.5 (DataVersion 3836)");
        }
        assertThat(path).hasBinaryContent(old.file());
        assertThat(run(world, to(Compression.DEFLATE)).get(0).rewrite()).isTrue();
        levelDat(3837);
        assertThat(run(world, to(Compression.LZ4)).get(0).rewrite()).isTrue();
        levelDat(3700);
        new RawRegion().add(A).writeTo(world.resolve("region"));
        assertThatThrownBy(() -> run(world, to(Compression.LZ4))).hasMessageContaining("DataVersion 3700");
    }

    @Test
    void aRunNeedsRoomForWhatGrowsAndForTheFilesUnderWay() throws IOException {
        Path path = new RawRegion().add(A).writeTo(world);
        List<RegionPlan> plans = Stream.of(new long[] {100, 130}, new long[] {500, 200}, new long[] {50, 50})
                .map(sizes -> new RegionPlan(
                        path, true, 1, 1, sizes[0], sizes[1], 0, List.of(), List.of(), List.of(), List.of()))
                .toList();
        UpgradeChecks.canBeWritten(plans, 2, disk -> 330L);
        assertThatThrownBy(() -> UpgradeChecks.canBeWritten(plans, 2, disk -> 329L))
                .hasMessageContaining("needs up to 330 bytes, and 329 are free");
    }

    /** A run that has room for its guess reads once. One that has not finds the exact sizes, and goes by those. */
    @ParameterizedTest
    @CsvSource({"1000000,1", "16384,2"})
    void aRunDoesWhatTheExactPlanSaysAndNeverRefusesOnAGuess(long free, int reads) throws IOException {
        RawRegion region = new RawRegion()
                .add(A, RawRegion.padded(A, 90_000, false), 3, 0)
                .add(B, RawRegion.padded(B, 2_000_000, false), 4, 0);
        Path path = region.writeTo(world.resolve("region"));
        List<Boolean> passes = new ArrayList<>();
        try (Threads threads = Threads.real(2)) {
            WorldUpgrader upgrader = new WorldUpgrader(
                    WorldFolder.find(world),
                    to(Compression.DEFLATE),
                    threads,
                    (writing, done, total) -> passes.add(writing));
            List<RegionPlan> exact = upgrader.plan();
            assertThatThrownBy(() -> upgrader.run(disk -> 16383L)).hasMessageContaining("needs up to 16,384");
            assertThat(path).hasBinaryContent(region.file());
            passes.clear();
            assertThat(upgrader.run(disk -> free)).isEqualTo(exact);
        }
        assertThat(passes).hasSize(reads + 1);
        region.assertReadsBack(path);
    }
}
