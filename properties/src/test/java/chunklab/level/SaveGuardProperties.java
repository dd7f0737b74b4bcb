package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.WorldHeight;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.exec.ServerLoop;
import chunklab.generation.ChunkGenerator;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.region.DamagedChunkException;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.store.IOWorker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SaveGuardProperties {
    private static final BlockState GOLD = BlockState.of("minecraft:gold_block");

    @Property
    void oneFailedReadCostsAFinishedChunkUnderBestEffortAndNothingUnderStrict(@ForAll SaveGuard guard)
            throws IOException {
        try (Rig rig = new Rig(options -> options.guard(guard))) {
            rig.level.setBlock(0, 0, 0, GOLD);
            rig.restart();
            rig.fail("region/r.0.0.mca", Fault.READ_FAILS);
            // The edited chunk is only on this ticket's rim, so it is regenerated no further than its first steps.
            rig.force(ORIGIN.offset(-3, 0), ChunkLevel.FULL);
            rig.force(ORIGIN.offset(-1, 5), ChunkLevel.FULL);
            rig.force(ORIGIN.offset(0, 4), ChunkLevel.FULL);
            assertThat(rig.failures)
                    .extracting(Failure::toString)
                    .anyMatch(text -> text.startsWith("failed to read chunk (0, 0)"));
            rig.fail("region", Fault.NONE);
            rig.restart();
            assertThat(rig.level.getBlock(0, 0, 0)).isEqualTo(guard == SaveGuard.STRICT ? GOLD : BlockState.AIR);
        }
    }

    @Property
    void aChunkThatWillNotParseIsRegeneratedAndStrictKeepsItsBytes(
            @ForAll SaveGuard guard, @ForAll @IntRange(max = 2) int kind) throws IOException {
        byte[] bad = List.of(
                        new byte[] {1, 2, 3},
                        Nbt.write(new CompoundTag().putInt("DataVersion", 4903)),
                        Nbt.write(new CompoundTag()
                                .putString("Status", "minecraft:full")
                                .putInt("xPos", 9)
                                .putInt("zPos", 0)))
                .get(kind);
        try (Rig rig = new Rig(options -> options.guard(guard))) {
            rig.restart(() -> rig.putOnDisk("region", ORIGIN, bad));
            byte[] sector = rig.disk
                    .state()
                    .contentsOf(Rig.FOLDER.resolve("region/r.0.0.mca"))
                    .orElseThrow()
                    .read(8192, 4096);
            assertThat(rig.level.getChunk(ORIGIN).status()).isEqualTo(ChunkStatus.FULL);
            assertThat(rig.failures)
                    .singleElement()
                    .extracting(Failure::cause)
                    .isInstanceOf(DamagedChunkException.class);
            DiskState durable = rig.disk.state().durablePart();
            assertThat(durable.files().stream()
                            .filter(path -> path.startsWith(Rig.FOLDER.resolve("region/unreadable")))
                            .map(path -> ByteBuffer.wrap(
                                    durable.contentsOf(path).orElseThrow().read(0, 9999))))
                    .isEqualTo(guard == SaveGuard.STRICT ? List.of(ByteBuffer.wrap(sector)) : List.of());
        }
    }

    @Example
    void strictRegeneratesNothingThatItCannotKeepAsideOrThatOnlyNeedsAnUpgrade() throws IOException {
        for (byte[] nbt : List.of(new byte[] {1}, Nbt.write(new CompoundTag().put("Level", new CompoundTag())))) {
            try (Rig rig = new Rig()) {
                rig.restart(() -> rig.putOnDisk("region", ORIGIN, nbt));
                rig.fail("region/unreadable", Fault.DISK_FULL);
                assertThatThrownBy(() -> rig.level.getChunk(ORIGIN))
                        .hasMessageContaining(nbt.length == 1 ? "No space" : "before 1.18");
                rig.level.close();
                assertThat(rig.saves).noneMatch(save -> save.chunk().pos().equals(ORIGIN));
            }
        }
    }

    /** A mod's compression; a tree past the limit; and a sidecar past the limit, of which only the size is read. */
    @Property
    void aChunkThatOnlyThisLibraryCannotReadIsRefusedAndLeftAlone(
            @ForAll SaveGuard guard, @ForAll @IntRange(max = 2) int kind) throws IOException {
        Path path = Rig.FOLDER.resolve("region/r.0.0.mca");
        int tags = Nbt.MAX_TREE_BYTES / 48;
        byte[] nbt = ByteBuffer.allocate(kind == 1 ? tags + 13 : 13)
                .put(new byte[] {10, 0, 0, 9, 0, 1, 'a', 1})
                .putInt(kind == 1 ? tags : 0)
                .array();
        try (Rig rig = new Rig(options -> options.guard(guard))) {
            rig.restart(() -> {
                rig.putOnDisk("region", ORIGIN, nbt);
                try (DiskFile file = rig.disk.open(path, Disk.Access.WRITE)) {
                    file.writeFully(
                            List.of(new byte[] {127, 0, 3, 'a', ':', 'b'}, new byte[] {2}, new byte[] {-125})
                                    .get(kind),
                            8196);
                }
                try (DiskFile sidecar = rig.disk.create(path.resolveSibling("c.0.0.mcc"))) {
                    sidecar.writeFully(new byte[1], kind == 2 ? Payload.MAX_NBT_BYTES : 0);
                }
            });
            assertThatThrownBy(() -> rig.level.getChunk(ORIGIN)).hasMessageContaining(kind == 0 ? "a:b" : "limit");
            rig.level.close();
            assertThat(rig.saves).noneMatch(save -> save.chunk().pos().equals(ORIGIN));
            assertThat(rig.disk.state().files())
                    .noneMatch(file -> file.toString().contains("unreadable"));
        }
    }

    /** The storage alone, with a half-made chunk whose position the guard has not seen, and a finished one on disk. */
    @Property
    void aHalfMadeChunkIsRefusedAndOnlyBestEffortCallsItSavedOrWritesAfterAFailedRead(
            @ForAll SaveGuard guard, @ForAll boolean readFails) throws IOException {
        try (Rig rig = new Rig()) {
            rig.level.getChunk(ORIGIN);
            rig.level.close();
            rig.fail("region", readFails ? Fault.READ_FAILS : Fault.NONE);
            ChunkAccess halfMade = new ChunkAccess(ORIGIN, WorldHeight.OVERWORLD);
            halfMade.finish(Pyramids.V26_3.generation().step(ChunkStatus.BIOMES));
            ChunkStorage storage = storageOf(rig, guard);

            boolean written = storage.save(halfMade);

            boolean strict = guard == SaveGuard.STRICT;
            assertThat(written).isEqualTo(readFails && !strict);
            assertThat(halfMade.isUnsaved()).isEqualTo(strict);
            assertThat(storage.ledger.failures()).hasSize(readFails && strict ? 1 : 0);
            assertThat(storage.ledger.mayUnload(ORIGIN)).isEqualTo(!readFails);
        }
    }

    private static ChunkStorage storageOf(Rig rig, SaveGuard guard) {
        ServerLoop server = new ServerLoop(rig.threads);
        Events events = new Events(rig, server);
        IOWorker files = new IOWorker(
                Rig.FOLDER.resolve("region"), StorageOptions.defaults().with(rig.disk), rig.threads);
        return new ChunkStorage(
                new GuardedReader(
                        new SaveLedger("chunk", files, true, server, events),
                        guard,
                        true,
                        rig.threads.workers(),
                        events),
                rig.threads,
                LevelOptions.of(ChunkGenerator.VOID).guard(guard),
                WorldHeight.OVERWORLD);
    }
}
