package chunklab.exhibits;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.WorldHeight;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.level.ChunkState;
import chunklab.level.Failure;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An edit on its way to the disk, in a level of one chunk. */
final class SavingExhibit implements LevelListener {
    private static final ChunkPos CHUNK = TinyRegion.chunk('A');
    private static final Duration MOMENT = Duration.ofMillis(50);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final List<Frame> frames = new ArrayList<>();
    private final Level level;

    private SavingExhibit(VirtualCores threads) {
        this.level = Level.open(
                TinyRegion.WORLD,
                LevelOptions.of(ChunkGenerator.VOID)
                        .pyramids(Pyramids.V26_3.withoutWork())
                        .threads(threads)
                        .storage(StorageOptions.defaults().with(disk))
                        .listener(this));
    }

    static Exhibit make() throws IOException {
        return new Exhibit("The disk", "Level", List.of(scene(false), scene(true)));
    }

    private static Scene scene(boolean diskFills) throws IOException {
        try (VirtualCores threads = new VirtualCores(1)) {
            SavingExhibit exhibit = new SavingExhibit(threads);
            try (Level unused = exhibit.level) {
                exhibit.play(diskFills);
            }
            return new Scene(diskFills ? "It fills up" : "It works", exhibit.frames);
        }
    }

    private void play(boolean diskFills) throws IOException {
        level.addTicket(TicketType.FORCED, CHUNK, ChunkLevel.FULL);
        level.idle(MOMENT);
        level.setBlock(0, 0, 0, BlockState.of("minecraft:stone"));
        frame("A ticket holds a new chunk, and a block of it is set to stone.");
        level.tick();
        frame("The next tick copies the chunk, and sends the copy off.");
        level.idle(MOMENT);
        frame("The copy is written.");
        level.setBlock(0, 0, 0, BlockState.of("minecraft:sand"));
        level.tick();
        frame("The block is set to sand. A tick leaves it alone, since the chunk was saved a moment ago.");
        level.removeTicket(TicketType.FORCED, CHUNK, ChunkLevel.FULL);
        disk.watchedBy(operation -> diskFills ? Fault.DISK_FULL : Fault.NONE);
        level.tick();
        frame("The ticket goes. The next tick sends a copy off, and keeps the holder for now.");
        if (diskFills) {
            level.idle(MOMENT);
            level.tick();
            frame("The disk is full, and the write fails. The chunk stays in memory.");
            disk.watchedBy(operation -> Fault.NONE);
            level.idle(Duration.ofMinutes(1));
            level.tick();
            frame("There is room again, and a later tick tries once more.");
        }
        level.idle(MOMENT);
        level.tick();
        frame("The copy is written, and only then is the chunk unloaded.");
    }

    private void frame(String caption) throws IOException {
        List<Box> memory = new ArrayList<>();
        Optional<ChunkState> state = level.stateOf(CHUNK);
        if (state.isPresent()) {
            int ticketLevel = state.get().ticketLevel();
            memory.add(new Box(
                    "holder", ticketLevel > ChunkLevel.FULL ? "no ticket" : "level " + ticketLevel, Tone.PLAIN));
            memory.add(new Box("changes to send", state.get().unsaved() ? "yes" : "none", Tone.PLAIN));
            memory.add(new Box("writes under way", String.valueOf(level.stats().chunkWritesInFlight()), Tone.PLAIN));
        }
        frames.add(new Frame(caption, new Row("In memory", memory), new Row("On the disk", onDisk())));
    }

    private List<Box> onDisk() throws IOException {
        try (RegionFile file = TinyRegion.openCopy(disk.state())) {
            Optional<CompoundTag> tag = file.read(CHUNK, Nbt::read);
            return tag.isEmpty()
                    ? List.of()
                    : List.of(new Box(
                            "the block",
                            ChunkSnapshot.parse(CHUNK, tag.get(), WorldHeight.OVERWORLD)
                                    .block(0, 0, 0)
                                    .name(),
                            Tone.GOOD));
        }
    }

    @Override
    public void onFailure(Failure failure) {
        // The full disk is part of the scene, and not for the log.
    }
}
