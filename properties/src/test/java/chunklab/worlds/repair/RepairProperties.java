package chunklab.worlds.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.region.RecordedPosition;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The three rules of a repair, on a played world and its backup after mishaps to both, in all three stores. */
class RepairProperties {
    enum Deed {
        SAVE_TERRAIN,
        MOVE,
        KILL,
        SAVE_POINTS
    }

    record Step(Deed deed, int chunk, int amount) {
        void playIn(PlayedWorld world) {
            ChunkPos at = PlayedWorld.CHUNKS.get(chunk);
            switch (deed) {
                case SAVE_TERRAIN -> world.saveTerrain(at, 2500 * (amount % 4));
                case MOVE -> world.move(amount, at);
                case KILL -> world.kill(amount);
                case SAVE_POINTS -> world.savePoints(at);
            }
        }
    }

    /** The backup is taken between the two lists of steps. */
    record Story(List<Step> before, List<Step> after, List<Harm> toWorld, List<Harm> toBackup) {}

    /** A story on the disk, and the model: which versions still exist. */
    private static final class Scene implements AutoCloseable {
        final Path top = Files.createTempDirectory("repair");
        final PlayedWorld played = PlayedWorld.settled(1);
        final Map<String, byte[]> files;
        final Map<String, byte[]> saved;
        final Path backup;

        Scene(Story story) throws IOException {
            story.before.forEach(step -> step.playIn(played));
            saved = harmed(story.toBackup);
            backup = played.write(saved, top.resolve("monday"));
            story.after.forEach(step -> step.playIn(played));
            files = harmed(story.toWorld);
        }

        private Map<String, byte[]> harmed(List<Harm> harms) {
            Map<String, byte[]> all = played.files();
            harms.forEach(harm -> harm.strike(all, played.files()));
            return all;
        }

        Path world(String name) throws IOException {
            return played.write(files, top.resolve(name));
        }

        RepairOptions options(boolean withBackup) {
            return withBackup ? RepairOptions.defaults().withBackup(backup) : RepairOptions.defaults();
        }

        /** In the order in which they were saved. */
        List<CompoundTag> versionsLeft(String store, ChunkPos chunk, Map<String, byte[]> in) {
            byte[] file = in.getOrDefault(PlayedWorld.nameOf(store, chunk), new byte[0]);
            return played.regionOf(store, chunk).versions.stream()
                    .filter(version -> version.chunk().equals(chunk) && version.isWholeIn(file))
                    .map(PlayedRegion.Version::nbt)
                    .toList();
        }

        @Override
        public void close() throws IOException {
            try (Stream<Path> all = Files.walk(top)) {
                all.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    @Provide
    Arbitrary<Story> stories() {
        Arbitrary<List<Step>> steps = Combinators.combine(
                        Arbitraries.of(Deed.class),
                        Arbitraries.integers().between(0, PlayedWorld.CHUNKS.size() - 1),
                        Arbitraries.integers().between(0, 7))
                .as(Step::new)
                .list()
                .ofMaxSize(25);
        return Combinators.combine(
                        steps,
                        steps,
                        Harm.any().list().ofMinSize(1).ofMaxSize(6),
                        Harm.any().list().ofMaxSize(3))
                .as(Story::new);
    }

    private static long tickOf(CompoundTag terrain) {
        return RecordedPosition.of(terrain).lastUpdate();
    }

    @Property(tries = 12)
    void eachChunkEndsAsItsNewestVersionThatStillExistsAndNoEntityTwice(
            @ForAll("stories") Story story, @ForAll boolean withBackup) throws IOException {
        try (Scene scene = new Scene(story)) {
            Path world = scene.world("world");
            List<Map<ChunkPos, CompoundTag>> before = OnDisk.allChunks(world);
            RepairReport report = OnDisk.repair(world, scene.options(withBackup));
            List<Map<ChunkPos, CompoundTag>> after = OnDisk.allChunks(world);
            for (int store = 0; store < 3; store++) {
                assertThat(after.get(store)).as("what loaded is as it was").containsAllEntriesOf(before.get(store));
            }
            for (ChunkPos chunk : PlayedWorld.CHUNKS) {

                Optional<CompoundTag> newest = Stream.concat(
                                scene.versionsLeft("region", chunk, scene.files).stream(),
                                scene.versionsLeft("region", chunk, withBackup ? scene.saved : Map.of()).stream())
                        .max(Comparator.comparingLong(RepairProperties::tickOf));
                CompoundTag now = after.get(0).get(chunk);
                assertThat(Optional.ofNullable(now).map(RepairProperties::tickOf))
                        .as("%s", chunk)
                        .isEqualTo(newest.map(RepairProperties::tickOf));
                assertThat(newest.stream().allMatch(version -> version.equals(now)))
                        .isTrue();
                assertThat(newest.isPresent()
                                || !report.isWhole()
                                || (leavesNoTrace(story, scene, chunk) && isSaidToBeUnknown(chunk, world, report)))
                        .as("the loss of %s is told", chunk)
                        .isTrue();
            }
            assertThat(OnDisk.entityIds(after.get(1).values())).doesNotHaveDuplicates();
            assertThat(report.damaged().stream().map(one -> List.of(one.file(), one.chunk())))
                    .containsExactlyInAnyOrderElementsOf(damageIn(world));
        }
    }

    private static boolean isSaidToBeUnknown(ChunkPos chunk, Path world, RepairReport report) {
        return report.regions().stream()
                .anyMatch(one -> one.file().equals(world.resolve(PlayedWorld.nameOf("region", chunk)))
                        && one.count(Remark.UNKNOWN_SLOTS) > 0);
    }

    /** A second mishap can destroy the evidence of the first, and another region's file keeps none of this one. */
    private static boolean leavesNoTrace(Story story, Scene scene, ChunkPos chunk) {
        List<Harm> harms = story.toWorld.stream()
                .filter(harm -> harm.nameIn(scene.files).equals(PlayedWorld.nameOf("region", chunk)))
                .toList();
        return harms.size() > 1 || harms.get(0).kind() == Harm.Kind.OTHER_REGION;
    }

    @Property(tries = 12)
    void runsInAnyOrderEndAsTheRunWithTheBackupAloneWould(@ForAll("stories") Story story, @ForAll boolean plainLast)
            throws IOException {
        try (Scene scene = new Scene(story)) {
            Path alone = scene.world("alone");
            boolean whole = WorldRepair.run(alone, scene.options(true)).isWhole();
            Path world = scene.world("world");
            WorldRepair.run(world, scene.options(false));
            RepairReport last = WorldRepair.run(world, scene.options(true));
            last = plainLast ? WorldRepair.run(world, scene.options(false)) : last;
            assertThat(OnDisk.differences(world, alone)).isEmpty();
            assertThat(last.isWhole()).isEqualTo(whole);
        }
    }

    @Property(tries = 8)
    void aBackupTakenJustBeforeTheMishapsBringsAllBack(@ForAll("stories") Story any) throws IOException {
        try (Scene scene = new Scene(new Story(any.before, List.of(), any.toWorld, List.of()))) {
            Path world = scene.world("world");
            RepairReport report = WorldRepair.run(world, scene.options(true));
            assertThat(OnDisk.differences(world, scene.backup)).isEmpty();
            // What is left of another region's file, once that is hit too, may as well be of chunks made since the
            // backup.
            assertThat(report.regions())
                    .allMatch(one -> one.isWhole() || isAnothersAndHitAgain(any, scene, one.file()));
        }
    }

    private static boolean isAnothersAndHitAgain(Story story, Scene scene, Path file) {
        List<Harm> harms = story.toWorld.stream()
                .filter(harm -> file.endsWith(harm.nameIn(scene.files)))
                .toList();
        return harms.size() > 1 && harms.stream().anyMatch(harm -> harm.kind() == Harm.Kind.OTHER_REGION);
    }

    @Example
    void aWildEntryNeitherRaisesTheDeadNorHidesLostLocationsNorCountsAsALoss() throws IOException {
        List<Step> beds = List.of(new Step(Deed.SAVE_POINTS, 10, 0), new Step(Deed.SAVE_POINTS, 5, 0));
        List<Harm> wiped =
                List.of(new Harm(Harm.Kind.WIPED_LOCATIONS, 3, 0, 0), new Harm(Harm.Kind.WILD_ENTRY, 3, 0, 0));
        List<Harm> zeroed = List.of(new Harm(Harm.Kind.ZEROED_START, 3, 0, 0), new Harm(Harm.Kind.WILD_ENTRY, 3, 0, 1));
        runsInAnyOrderEndAsTheRunWithTheBackupAloneWould(
                new Story(
                        List.of(),
                        List.of(new Step(Deed.KILL, 0, 5)),
                        List.of(new Harm(Harm.Kind.WILD_ENTRY, 1, 0, 2)),
                        List.of()),
                false);
        runsInAnyOrderEndAsTheRunWithTheBackupAloneWould(new Story(beds, List.of(), wiped, List.of()), false);
        aBackupTakenJustBeforeTheMishapsBringsAllBack(new Story(List.of(), List.of(), zeroed, List.of()));
    }

    @Example
    void aBackupBringsAllBackUnderTheHeaderOfAnotherRegionWhoseRecordsAreGone() throws IOException {
        for (int file : new int[] {0, 3}) {
            List<Harm> harms =
                    List.of(new Harm(Harm.Kind.OTHER_REGION, file, 0, 0), new Harm(Harm.Kind.CUT, file, 0, 58));
            aBackupTakenJustBeforeTheMishapsBringsAllBack(new Story(List.of(), List.of(), harms, List.of()));
        }
    }

    @Property(tries = 5)
    void afterADropOnlyAnotherRegionsChunksAreLeftToNameAndAllThatLoadedStillDoes(@ForAll("stories") Story story)
            throws IOException {
        try (Scene scene = new Scene(story)) {
            Path world = scene.world("world");
            Map<ChunkPos, CompoundTag> before = OnDisk.chunks(world, "region");
            RepairReport report = OnDisk.repair(world, RepairOptions.defaults().withDrop(true));
            assertThat(report.regions()).allMatch(one -> one.isWhole() || one.count(Remark.ANOTHER_REGION) > 0);
            assertThat(OnDisk.chunks(world, "region")).containsAllEntriesOf(before);
        }
    }

    @Property(tries = 5)
    void aBackupOfAnotherWorldIsRefusedAndNothingIsWritten(@ForAll("stories") Story story, @ForAll boolean withItsSeed)
            throws IOException {
        try (Scene scene = new Scene(story)) {
            Path world = scene.world("world");
            PlayedWorld another = PlayedWorld.settled(2);
            another.regions.keySet().removeIf(name -> !name.startsWith("region"));
            Path other = another.writeTo(scene.top.resolve("other/world"));
            if (!withItsSeed) {
                Files.delete(other.resolve("level.dat"));
            }
            Map<Path, ByteBuffer> before = OnDisk.contents(world);
            assertThatThrownBy(() -> WorldRepair.run(
                            world, RepairOptions.defaults().withBackup(other).withDrop(true)))
                    .isInstanceOf(BackupRefusedException.class);
            assertThat(OnDisk.contents(world).equals(before)).isTrue();
        }
    }

    private static List<List<Object>> damageIn(Path world) throws IOException {
        List<List<Object>> damage = new ArrayList<>();
        WorldFolder folder = WorldFolder.find(world);
        for (StoreFolder store : folder.stores()) {
            for (Path file : folder.filesOf(store)) {
                RecordJudge.of(store)
                        .survey(file, StorageOptions.defaults(), SidecarIndex.NONE)
                        .damaged()
                        .forEach(one -> damage.add(List.of(file, one.chunk())));
            }
        }
        return damage;
    }
}
