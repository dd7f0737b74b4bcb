package chunklab.store;

import static chunklab.store.UpgraderTest.RECREATE;
import static chunklab.store.UpgraderTest.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that no entry lists: what was deleted, and what only a lost entry hides. */
class UnlistedRecordsTest {
    private static final ChunkPos LOST = new ChunkPos(3, 1);
    private static final ChunkPos LISTED = new ChunkPos(0, 16);

    @TempDir
    Path world;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Kind {
        TERRAIN(chunk -> Nbt.write(RawRegion.terrain(chunk))),
        LONG_RECORD(chunk -> RawRegion.padded(chunk, chunk.equals(LOST) ? 1_100_000 : 9, true)),
        SIDECAR(chunk -> Nbt.write(RawRegion.terrain(chunk))),
        ENTITIES(chunk -> Nbt.write(new CompoundTag().put("Position", ints(chunk.x(), chunk.z())))),
        POINTS_OF_INTEREST(chunk -> {
            CompoundTag bell = new CompoundTag().put("pos", ints(16 * chunk.x() + 5, 64, 16 * chunk.z()));
            CompoundTag section = new CompoundTag().put("Records", ListTag.of(List.of(bell)));
            return Nbt.write(new CompoundTag().put("Sections", new CompoundTag().put("4", section)));
        }),
        NAMELESS(chunk -> Nbt.write(new CompoundTag()));

        final Function<ChunkPos, byte[]> nbt;

        Kind(Function<ChunkPos, byte[]> nbt) {
            this.nbt = nbt;
        }

        RawRegion add(RawRegion region, ChunkPos chunk) {
            return this == SIDECAR
                    ? region.addSidecar(chunk, nbt.apply(chunk), 4, 0)
                    : region.add(chunk, nbt.apply(chunk), 2, 0);
        }
    }

    private static Tag ints(int... values) {
        return new Tag.IntArrayTag(values);
    }

    private static RegionSurvey survey(Path file) {
        return Surveys.of(file, StorageOptions.defaults());
    }

    private static void recreate(Path file) throws IOException {
        RegionFile.open(file).recreate(chunk -> Optional.empty());
    }

    @ParameterizedTest
    @EnumSource
    void whatAHalfZeroedHeaderHidesOutlivesEveryRewriteUntilItIsDropped(Kind kind) throws IOException {
        RawRegion region =
                kind.add(kind.add(new RawRegion(), LOST), LISTED).change(file -> file.bytes.put(0, new byte[2048]));
        Path path = region.writeTo(world.resolve("region"));
        UpgradeOptions none = UpgradeOptions.defaults();
        for (UpgradeOptions options : List.of(
                RECREATE,
                none.withHook(tag -> tag.putInt("fixed", 1)),
                RECREATE.withCompression(Compression.DEFLATE))) {
            assertThat(run(world, options))
                    .singleElement()
                    .matches(plan -> !plan.rewrite()
                            && plan.unlisted().equals(List.of(LOST))
                            && plan.notes().size() == 1);
        }
        assertThatThrownBy(() -> recreate(path)).hasMessageContaining("no entry lists");
        assertThat(path).hasBinaryContent(region.file());
        region.sidecars
                .keySet()
                .forEach(name -> assertThat(path.resolveSibling(name)).exists());

        run(world, none.withDropUnlisted(true));
        assertThat(survey(path).unlisted()).isEmpty();
        region.contents.remove(LOST);
        region.assertReadsBack(path);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"LONG_RECORD", "SIDECAR"})
    void aRecordThatHasLostItsEntryAndItsLengthIsStillUnlisted(Kind kind) throws IOException {
        for (int length : new int[] {0, 2, -1, Integer.MAX_VALUE}) {
            RawRegion region = kind.add(kind.add(new RawRegion(), LOST), LISTED)
                    .change(file ->
                            file.bytes.putInt(4 * RawRegion.slot(LOST), 0).putInt(8192, length));
            assertThat(survey(region.writeTo(world)).unlisted()).containsExactly(LOST);
        }
    }

    @Test
    void aLongRecordIsFoundBehindAnyNumberOfOldLongCopies() throws IOException {
        int copies = 65;
        byte[] listed = new RawRegion()
                .add(LISTED, RawRegion.padded(LISTED, 1_100_000, false), 3, 0)
                .file();
        byte[] lost = new RawRegion()
                .add(LOST, RawRegion.padded(LOST, 1_100_000, false), 3, 0)
                .file();
        Path path = world.resolve("r.0.0.mca");
        try (OutputStream out = Files.newOutputStream(path)) {
            out.write(listed);
            for (int copy = 0; copy < copies; copy++) {
                out.write(listed, 8192, listed.length - 8192);
            }
            out.write(lost, 8192, lost.length - 8192);
        }
        assertThat(survey(path).unlisted()).containsExactly(LOST);
    }

    @ParameterizedTest
    @EnumSource
    void anOldCopyOfAListedChunkIsOnlyFreeSpace(Kind kind) throws IOException {
        Path path = kind.add(kind.add(new RawRegion(), LISTED), LISTED).writeTo(world.resolve("region"));
        run(world, RECREATE);
        assertThat(path).hasSize(3 * 4096);
    }

    @Test
    void aFileIsCopiedBeforeItIsRecreatedIfAnEntryLeadsToTheWrongBytes() throws IOException {
        List<RawRegion> regions = List.of(
                new RawRegion()
                        .add(LOST)
                        .add(LISTED)
                        .change(file -> file.bytes.putInt(4 * RawRegion.slot(LOST), 0x301)),
                new RawRegion().add(LOST).change(file -> file.bytes.putInt(8192, 20)));
        for (int i = 0; i < regions.size(); i++) {
            recreate(regions.get(i).writeTo(world));
            assertThat(world.resolve("unreadable/r.0.0.mca." + (i + 1)))
                    .hasBinaryContent(regions.get(i).file());
        }
    }

    @ParameterizedTest
    @EnumSource
    void deletingEveryChunkIsNotDamageButLosingTheirEntriesLaterIs(WriteMode mode) throws IOException {
        Path path = new RawRegion().add(LOST).add(LOST).add(LISTED).writeTo(world);
        StorageOptions options = StorageOptions.defaults().with(mode);
        try (RegionFile file = RegionFile.open(path, options)) {
            file.delete(LOST);
            file.delete(LISTED);
        }
        assertThat(survey(path).damaged()).isEmpty();
        recreate(Files.copy(path, Files.createDirectory(world.resolve("copy")).resolve("r.0.0.mca")));
        assertThat(world.resolve("copy/r.0.0.mca")).hasSize(8192);
        try (RegionFile file = RegionFile.open(path, options)) {
            file.write(LOST, Kind.TERRAIN.nbt.apply(LOST));
        }
        assertThat(world.resolve("unreadable")).doesNotExist();

        Files.write(
                path,
                ByteBuffer.wrap(Files.readAllBytes(path)).put(new byte[4096]).array());
        try (RegionFile file = RegionFile.open(path, options)) {
            file.delete(LOST);
        }
        assertThat(survey(path).damaged()).extracting(ChunkDamage::chunk).containsExactly(LOST);
        assertThat(world.resolve("unreadable/r.0.0.mca.1")).hasSameBinaryContentAs(path);
    }

    @ParameterizedTest
    @EnumSource
    void deletingAnAbsentChunkCreatesNoFileAndNoFolder(WriteMode mode) throws IOException {
        try (RegionFile file = RegionFile.open(
                world.resolve("region/r.0.0.mca"), StorageOptions.defaults().with(mode))) {
            file.delete(LOST);
            file.flush();
            assertThat(world).isEmptyDirectory();
            file.write(LOST, new byte[1]);
            file.delete(LOST);
            assertThat(file.chunks()).isEmpty();
        }
    }
}
