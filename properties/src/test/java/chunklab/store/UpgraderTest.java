package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.StorageOptions;
import chunklab.worlds.find.MainWorld;
import chunklab.worlds.survey.ChunkSummary;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    static UpgradeOptions to(Compression compression) {
        return UpgradeOptions.defaults().withCompression(compression);
    }

    static List<Compression> compressions(Path file) {
        return Surveys.of(file, StorageOptions.defaults()).chunks().stream()
                .map(ChunkSummary::compression)
                .toList();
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
    static byte[] ancient(ChunkPos chunk, int padding, boolean random) throws IOException {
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
}
