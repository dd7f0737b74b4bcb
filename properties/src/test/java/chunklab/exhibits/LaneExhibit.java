package chunklab.exhibits;

import static java.util.Objects.requireNonNull;

import chunklab.exec.ChunkTaskDispatcher;
import chunklab.exec.ConsecutiveExecutor;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.reports.text.Numbers;
import chunklab.sim.ManualThreads;
import chunklab.sim.VirtualCores;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongPredicate;

/** The order in which a dispatcher feeds its lane, and which steps each scheduler runs side by side. */
final class LaneExhibit {
    private static final ChunkLevel LEVELS = Pyramids.V26_3.levels();

    private final ManualThreads threads = new ManualThreads();
    private final ChunkTaskDispatcher dispatcher =
            new ChunkTaskDispatcher(new ConsecutiveExecutor(threads.workers()), Runnable::run, LEVELS.bucketCount());
    private final Map<Character, Integer> waiting = new LinkedHashMap<>();
    private final List<Box> running = new ArrayList<>();
    private final List<Box> done = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();

    static Exhibit make() {
        return new Exhibit(
                "The scene",
                "ChunkTaskDispatcher, LaneScheduler and AreaScheduler",
                List.of(new LaneExhibit().dispatch(), features(Scheduler.LANE), features(Scheduler.AREA)));
    }

    private Scene dispatch() {
        submit('A', 36, () -> {
            submit('B', 35, () -> {});
            submit('C', 33, () -> {});
            submit('D', 37, () -> {});
            frame("B, C and D arrive, and wait in the dispatcher.");
            waiting.put('D', ChunkLevel.ENTITY_TICKING);
            dispatcher.onLevelChange(TinyRegion.chunk('D'), ChunkLevel.ENTITY_TICKING);
            frame("A player comes near D, so its level falls.");
        });
        threads.runAll();
        frame("The lane is idle again.");
        return new Scene("A dispatcher feeds a lane", frames);
    }

    private void submit(char chunk, int level, Runnable meanwhile) {
        waiting.put(chunk, level);
        dispatcher.submit(TinyRegion.chunk(chunk), () -> level, () -> {
            running.add(box(chunk, requireNonNull(waiting.remove(chunk))));
            frame("The lane is free, and gets " + chunk + ": nothing that waits has a lower level.");
            meanwhile.run();
            done.add(running.remove(0));
        });
    }

    private void frame(String caption) {
        List<Box> line = new ArrayList<>();
        waiting.forEach((chunk, level) -> line.add(box(chunk, level)));
        frames.add(new Frame(
                caption,
                new Row("Waiting, in order of arrival", line),
                new Row("On the lane", List.copyOf(running)),
                new Row("Done", List.copyOf(done))));
    }

    private static Box box(char chunk, int level) {
        return new Box("level " + level, "chunk " + chunk, Tone.PLAIN);
    }

    /** Four steps that each take one unit of virtual time, with a worker to spare for each. */
    private static Scene features(Scheduler.Factory factory) {
        ChunkStep step = Pyramids.V26_3.generation().step(ChunkStatus.FEATURES);
        List<Integer> places = List.of(0, 1, 4, 8);
        Map<Integer, Long> startOf = new TreeMap<>();
        try (VirtualCores cores = new VirtualCores(places.size())) {
            Scheduler scheduler = factory.create(cores, LEVELS);
            for (int x : places) {
                Scheduler.Place place = new Scheduler.Place(new ChunkPos(x, 0), () -> ChunkLevel.FULL);
                scheduler.runWalk(
                        place,
                        () -> scheduler.runStep(new Scheduler.Step(step, place, place, radius -> {
                            startOf.put(x, cores.nanoTime());
                            cores.spend(1);
                        })));
            }
        }
        List<Frame> frames = new ArrayList<>();
        for (long now : new TreeSet<>(startOf.values())) {
            Row running = steps("Running", startOf, start -> start == now);
            frames.add(new Frame(
                    "With " + places.size() + " workers, " + factory.id() + " runs "
                            + Numbers.count(running.boxes().size(), "step") + " now.",
                    steps("Waiting", startOf, start -> start > now),
                    running,
                    steps("Done", startOf, start -> start < now)));
        }
        return new Scene("FEATURES under " + factory.id(), frames);
    }

    private static Row steps(String title, Map<Integer, Long> startOf, LongPredicate when) {
        int reach = Pyramids.V26_3.generation().step(ChunkStatus.FEATURES).writeRadius();
        List<Box> boxes = new ArrayList<>();
        startOf.forEach((x, start) -> {
            if (when.test(start)) {
                boxes.add(new Box(
                        "writes x = " + (x - reach) + " to " + (x + reach), "chunk " + new ChunkPos(x, 0), Tone.PLAIN));
            }
        });
        return new Row(title, boxes);
    }
}
