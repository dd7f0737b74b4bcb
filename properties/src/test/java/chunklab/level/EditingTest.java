package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.byo.SmallPyramids;
import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.WorldHeight;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.pyramid.ChunkLevel;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.sample.SampleGenerator;
import chunklab.store.LevelDat;
import chunklab.store.WorldFolder;
import chunklab.ticket.TicketType;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Editing a world that a game made: nothing is generated, and nothing is left that the game would wrongly trust. */
class EditingTest {
    private static final int V1_21 = 3953;
    private static final BlockState BELL = BlockState.of("minecraft:bell");
    private static final BlockState MODDED = BlockState.of("mod:anvil");
    private static final LevelOptions GENERATING =
            LevelOptions.of(ChunkGenerator.VOID).pyramids(SmallPyramids.PYRAMIDS);
    private static final LevelListener SILENT = new LevelListener() {
        @Override
        public void onFailure(Failure failure) {}
    };

    @TempDir
    Path world;

    private static CompoundTag chunk(ChunkPos pos, int version, String status) {
        ChunkAccess chunk = new ChunkAccess(pos, new WorldHeight(0, 2));
        chunk.setBlock(5, 5, 5, MODDED);
        return new ChunkSnapshot(chunk)
                .toTag()
                .putInt("DataVersion", version)
                .putString("Status", status)
                .putByte("isLightOn", 1);
    }

    private RegionFile region(String store, ChunkPos pos) throws IOException {
        return RegionFile.open(world.resolve(store).resolve(pos.region().fileName()));
    }

    private CompoundTag put(String store, ChunkPos pos, CompoundTag tag) throws IOException {
        try (RegionFile file = region(store, pos)) {
            file.write(pos, Nbt.write(tag));
        }
        return tag;
    }

    private CompoundTag saved(String store, ChunkPos pos) throws IOException {
        try (RegionFile file = region(store, pos)) {
            return file.read(pos, Nbt::read).orElseThrow();
        }
    }

    @Test
    void aMistypedPathIsRefusedAndNothingIsCreatedThere() {
        assertThatThrownBy(() -> Level.open(world.resolve("survivl"), LevelOptions.editOnly()))
                .hasRootCauseInstanceOf(NoSuchFileException.class);
        assertThat(world).isEmptyDirectory();
    }

    private Map<ChunkPos, Integer> versions() throws IOException {
        Map<ChunkPos, Integer> versions = new HashMap<>();
        for (Path path : WorldFolder.find(world.resolve("region")).files()) {
            try (RegionFile file = RegionFile.open(path)) {
                for (ChunkPos pos : file.chunks()) {
                    versions.put(
                            pos,
                            file.read(pos, Nbt::read)
                                    .orElseThrow()
                                    .getInt("DataVersion")
                                    .orElse(0));
                }
            }
        }
        return versions;
    }

    private void writeLevelDat(int version) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(world.resolve("level.dat")))) {
            out.write(Nbt.write(new CompoundTag().put("Data", new CompoundTag().putInt("DataVersion", version))));
        }
    }

    private void setBell(LevelOptions options, int x, int y, int z) throws IOException {
        try (Level level = Level.open(world, options.listener(SILENT))) {
            level.setBlock(x, y, z, BELL);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 4903, false", "true, 3953, false", "false, 3953, false", "false, 3953, true"})
    void anEditAtTheEdgeOfAWorldGeneratesNothingIfItOnlyEditsOrTheWorldIsOlder(
            boolean editOnly, int version, boolean levelDat) throws IOException {
        put("region", ORIGIN, chunk(ORIGIN, version, "minecraft:full"));
        put("region", ORIGIN.offset(1, 0), chunk(ORIGIN.offset(1, 0), version, "minecraft:carvers"));
        if (levelDat) {
            writeLevelDat(version);
        }
        Map<ChunkPos, Integer> before = versions();
        try (Level level = Level.open(world, (editOnly ? LevelOptions.editOnly() : GENERATING).listener(SILENT))) {
            for (ChunkPos unfinished : List.of(ORIGIN.offset(1, 0), ORIGIN.offset(0, 1))) {
                assertThatThrownBy(() -> level.getChunk(unfinished)).isInstanceOf(IOException.class);
            }
            level.setBlock(15, 9, 15, BELL);
            level.savedData().put("test:thing", new CompoundTag());
        }
        assertThat(versions()).isEqualTo(before);
        assertThat(saved("poi", ORIGIN).getInt("DataVersion")).contains(version);
        assertThat(LevelDat.gzippedNbt(world.resolve("data/test/thing.dat")).getInt("DataVersion"))
                .contains(version);
        try (Level level = Level.open(world, LevelOptions.readOnly())) {
            assertThat(level.getBlock(15, 9, 15)).isEqualTo(BELL);
        }
    }

    @ParameterizedTest
    @CsvSource({"3953, data/raids.dat", "4786, data/minecraft/raids.dat"})
    void savedDataLiesWhereTheGameOfItsWorldLooksForIt(int version, String file) throws IOException {
        CompoundTag raids = new CompoundTag().putInt("Tick", 7);
        put("region", ORIGIN, chunk(ORIGIN, version, "minecraft:full"));
        try (Level level = Level.open(world, LevelOptions.editOnly())) {
            level.savedData().put("minecraft:raids", raids);
        }
        assertThat(LevelDat.gzippedNbt(world.resolve(file)).getCompound("data")).contains(raids);
        try (Level level = Level.open(world, LevelOptions.readOnly())) {
            assertThat(level.savedData().get("minecraft:raids")).contains(raids);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "3953, , false",
        ", 3953, false",
        "0, , false",
        ", 0, false",
        "4903, 3953, true",
        "5023, , true",
        ", 4903, true",
        ", , true"
    })
    void levelDatOrElseTheChunksOfAnyDimensionSayWhetherAWorldIsTooOldToGenerateInto(
            Integer levelDat, Integer chunks, boolean generates) throws IOException {
        if (levelDat != null) {
            writeLevelDat(levelDat);
        }
        if (chunks != null) {
            CompoundTag before1_9 = new CompoundTag().put("Level", new CompoundTag());
            put("region", ORIGIN, chunks == 0 ? before1_9 : chunk(ORIGIN, chunks, "full"));
        }
        try (Level level = Level.open(world.resolve("DIM-1"), GENERATING.listener(SILENT))) {
            assertThat(catchThrowable(() -> level.getChunk(ORIGIN)) == null).isEqualTo(generates);
        }
        assertThat(Files.exists(world.resolve("DIM-1/region"))).isEqualTo(generates);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEditBesideAChunkThatWaitsToBeUnloadedMarksItUnlit(boolean ticksHaveTime) throws IOException {
        ChunkPos beside = ORIGIN.offset(1, 0);
        put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        put("region", beside, chunk(beside, V1_21, "full"));
        try (Level level = Level.open(world, LevelOptions.editOnly())) {
            level.getChunk(beside);
            level.tick(() -> ticksHaveTime);
            level.setBlock(15, 9, 8, BELL);
        }
        assertThat(saved("region", beside).get("isLightOn")).isNull();
    }

    @Test
    void anEditTakesOnlyTheLightsKeyFromEachChunkInReachWhateverItsLayout() throws IOException {
        ChunkPos centre = new ChunkPos(1, 1);
        put("region", centre, chunk(centre, V1_21, "full"));
        CompoundTag old =
                new CompoundTag().putInt("DataVersion", 2586).put("Level", new CompoundTag().putByte("isLightOn", 1));
        Map<ChunkPos, CompoundTag> inReach = Map.of(
                new ChunkPos(0, 1), chunk(new ChunkPos(0, 1), V1_21, "full").putByte("isLightOn", 0),
                new ChunkPos(1, 0), chunk(new ChunkPos(1, 0), V1_21, "light"),
                new ChunkPos(0, 0), old);
        for (ChunkPos pos : inReach.keySet()) {
            put("region", pos, inReach.get(pos));
        }
        CompoundTag beyond = put("region", new ChunkPos(2, 1), chunk(new ChunkPos(2, 1), V1_21, "full"));

        setBell(LevelOptions.editOnly(), 16, 9, 16);

        for (ChunkPos pos : inReach.keySet()) {
            RecordedPosition.bodyOf(inReach.get(pos)).remove("isLightOn");
            assertThat(saved("region", pos)).isEqualTo(inReach.get(pos));
        }
        assertThat(saved("region", centre).get("isLightOn")).isNull();
        assertThat(saved("region", new ChunkPos(2, 1))).isEqualTo(beyond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"generating", "loaded", "loading", "unloaded"})
    void papersLightIsNotLeftStaleInANeighbour(String neighbour) throws IOException {
        for (ChunkPos pos : ORIGIN.square(1)) {
            put(
                    "region",
                    pos,
                    chunk(pos, ChunkSnapshot.DATA_VERSION, "full")
                            .putByte("isLightOn", 0)
                            .putInt("starlight.light_version", 9));
        }
        ChunkPos east = ORIGIN.offset(1, 0);
        try (Level level = Level.open(world, neighbour.equals("generating") ? GENERATING : LevelOptions.editOnly())) {
            level.getChunk(neighbour.equals("loaded") ? east : ORIGIN);
            if (neighbour.equals("loading")) {
                level.addTicket(TicketType.FORCED, east, ChunkLevel.FULL);
            }
            level.setBlock(15, 9, 8, BELL);
        }
        assertThat(saved("region", ORIGIN).get("starlight.light_version")).isNull();
        assertThat(saved("region", east).get("isLightOn")).isNull();
    }

    /** Its entities move to their own store as it loads, so it is saved again, over the tag that the edit marked. */
    @Test
    void aNeighbourThatWasReadAsLitJustBeforeAnEditIsNotSavedAsLit() throws IOException {
        ChunkPos east = ORIGIN.offset(1, 0);
        put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        put("region", east, chunk(east, V1_21, "full").put("entities", ListTag.of(List.of(new CompoundTag()))));
        CompletableFuture<Void> read = new CompletableFuture<>();
        CompletableFuture<Void> edited = new CompletableFuture<>();
        LevelOptions stallingEast = LevelOptions.editOnly().upgrade(tag -> {
            if (tag.getInt("xPos").orElseThrow() == east.x()) {
                read.complete(null);
                edited.join();
            }
            return tag;
        });
        try (Threads threads = Threads.real(2);
                Level level = Level.open(world, stallingEast.threads(threads))) {
            try {
                level.addTicket(TicketType.FORCED, east, ChunkLevel.FULL);
                level.await(read);
                level.setBlock(15, 9, 8, BELL);
            } finally {
                edited.complete(null);
            }
            level.getChunk(east);
        }
        assertThat(saved("entities", east).getCompounds("Entities")).hasSize(1);
        assertThat(saved("region", east).get("isLightOn")).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "3953, 3953, false",
        "3953, 3954, true",
        "3953, 4903, true",
        "4903, 5023, true",
        "5023, 5023, false",
        "0, 3953, false"
    })
    void aChunkThatIsNewerThanItsWorldIsRefusedAsASurveyNamesItAndIsLeftAlone(int levelDat, int version, boolean newer)
            throws IOException {
        writeLevelDat(levelDat);
        CompoundTag before = put("region", ORIGIN, chunk(ORIGIN, version, "full"));
        assertThat(WorldSurvey.of(world).damaged())
                .extracting(DamagedChunk::fault)
                .isEqualTo(newer ? List.of(Fault.NEWER_THAN_WORLD) : List.of());
        for (LevelOptions options : List.of(
                LevelOptions.readOnly(),
                LevelOptions.editOnly(),
                GENERATING,
                GENERATING.guard(SaveGuard.BEST_EFFORT))) {
            try (Level level = Level.open(world, options.listener(SILENT))) {
                Throwable refusal = catchThrowable(() -> level.getChunk(ORIGIN));
                assertThat(refusal == null ? null : ((DamagedChunkException) refusal.getCause()).fault())
                        .isEqualTo(newer ? Fault.NEWER_THAN_WORLD : null);
            }
            assertThat(saved("region", ORIGIN)).isEqualTo(before);
        }
    }

    @Test
    void anEditBesideANewerChunkThatIsLitChangesNothing() throws IOException {
        CompoundTag own = put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        put("region", ORIGIN.offset(1, 1), chunk(ORIGIN.offset(1, 1), 5023, "full"));
        assertThatThrownBy(() -> setBell(LevelOptions.editOnly(), 15, 9, 15)).isInstanceOf(IOException.class);
        assertThat(saved("region", ORIGIN)).isEqualTo(own);
    }

    @Test
    void anEditAboveItsChunkIsRefusedAndChangesNothing() throws IOException {
        CompoundTag own = put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        assertThatThrownBy(() -> setBell(LevelOptions.editOnly(), 15, 5000, 15))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(saved("region", ORIGIN)).isEqualTo(own);
    }

    @Test
    void aDamagedChunkIsLeftAsItIsAndStopsNoEditBesideIt() throws IOException {
        put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        ChunkPos east = ORIGIN.offset(1, 0);
        try (RegionFile file = region("region", east)) {
            file.write(east, new byte[] {1});
        }
        assertThatThrownBy(() -> setBell(LevelOptions.editOnly(), 16, 9, 8))
                .hasCauseInstanceOf(DamagedChunkException.class);
        setBell(LevelOptions.editOnly(), 15, 9, 8);
        try (RegionFile file = region("region", east)) {
            assertThat(file.read(east).orElseThrow()).containsExactly(1);
        }
        assertThat(world.resolve("region/unreadable")).doesNotExist();
    }

    @Test
    void anEditedSectionIsLeftForTheGameToScanAndKeepsThePointsThatWeCannotJudge() throws IOException {
        put("region", ORIGIN, chunk(ORIGIN, V1_21, "full"));
        CompoundTag modded = new CompoundTag()
                .put("pos", new Tag.IntArrayTag(new int[] {5, 5, 5}))
                .putInt("free_tickets", 0)
                .putString("type", "mod:smith");
        CompoundTag sections = new CompoundTag()
                .put("0", new CompoundTag().putByte("Valid", 1).put("Records", ListTag.of(List.of(modded))))
                .put("1", new CompoundTag().putByte("Valid", 1).put("Records", ListTag.of(List.of())));
        put("poi", ORIGIN, new CompoundTag().put("Sections", sections));
        for (BlockState placed : List.of(BlockState.of("mod:hive"), BELL)) {
            try (Level level = Level.open(world, LevelOptions.editOnly())) {
                level.setBlock(1, 1, 1, placed);
            }
            CompoundTag after = saved("poi", ORIGIN).getCompound("Sections").orElseThrow();
            assertThat(after.getCompound("0").orElseThrow().getInt("Valid")).contains(0);
            assertThat(after.getCompound("0").orElseThrow().getCompounds("Records"))
                    .contains(modded);
            assertThat(after.get("1")).isEqualTo(sections.get("1"));
        }
        try (Level level = Level.open(world, LevelOptions.editOnly())) {
            level.setBlock(5, 5, 5, BlockState.of("minecraft:stone"));
            assertThat(level.getPointsOfInterest(ORIGIN))
                    .extracting(PointOfInterest::type)
                    .containsExactly("minecraft:meeting");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"overworld-1.18", "overworld-1.21", "upgraded-26.1"})
    void anEditPutsNoNewerChunkIntoARealWorld(String name) throws IOException {
        String worlds = System.getProperty("chunklab.worlds");
        assumeTrue(worlds != null, "it needs real worlds, named with -Dchunklab.worlds=DIR");
        Files.copy(
                Path.of(System.getProperty("chunklab.root", "."))
                        .resolve(worlds)
                        .resolve(name + "/region/r.0.0.mca"),
                Files.createDirectory(world.resolve("region")).resolve("r.0.0.mca"));
        Map<ChunkPos, Integer> before = versions();
        setBell(LevelOptions.of(new SampleGenerator(1)), 8, 100, 8);
        assertThat(versions()).isEqualTo(before);
    }
}
