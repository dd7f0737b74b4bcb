package chunklab.tune.model;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Venue;
import chunklab.reports.json.Json;
import chunklab.reports.json.OutputFile;
import chunklab.reports.records.Scaling.Span;
import chunklab.sim.VirtualCores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** When each step of one simulated run ran, and when work was queued for a lane or the pool. */
public final class Trace {
    private static final int MAX_ROWS_OF_WORKERS_ON_A_PAGE = 8;

    private final List<Span> running = new ArrayList<>();

    /** By row, and merged: how many wait does not show, only whether any does. */
    private final List<Span> waiting = new ArrayList<>();

    private final Map<String, Integer> queued = new HashMap<>();
    private final Map<String, Double> queuedSince = new HashMap<>();
    private boolean lanes;

    /** The same scheduler, with a note taken of how long each piece of work waits in it. */
    Scheduler.Factory watching(Scheduler.Factory factory, VirtualCores clock) {
        lanes = factory == Scheduler.LANE;
        return new Scheduler.Factory() {
            @Override
            public String id() {
                return factory.id();
            }

            @Override
            public Scheduler create(Threads threads, ChunkLevel levels) {
                return new Watched(factory.create(threads, levels), clock);
            }
        };
    }

    void spend(VirtualCores threads, ChunkStep step, long nanos) {
        double start = threads.nanoTime() / 1e6;
        threads.spend(nanos);
        String label = CostProfile.key(step.status());
        String row = threads.onServerThread() ? "server thread" : "worker " + (threads.currentWorker() + 1);
        running.add(new Span(row, label, start, threads.nanoTime() / 1e6, false));
        if (lanes && (step.venue() == Venue.WORLDGEN_LANE || step.venue() == Venue.LIGHT_LANE)) {
            running.add(new Span(queueOf(step.venue()), label, start, threads.nanoTime() / 1e6, false));
        }
    }

    /** Half a virtual second from the middle of the run, which is as much as a page can show. */
    public List<Span> excerpt() {
        double from = Math.rint(running.stream().mapToDouble(Span::end).max().orElse(0) / 2);
        double to = from + 500;
        return Stream.concat(running.stream(), waiting.stream())
                .filter(span -> span.end() > from && span.start() < to)
                .filter(span -> !span.row().startsWith("worker ")
                        || Integer.parseInt(span.row().substring(7)) <= MAX_ROWS_OF_WORKERS_ON_A_PAGE)
                .map(span -> new Span(
                        span.row(),
                        span.label(),
                        round(Math.max(from, span.start())),
                        round(Math.min(to, span.end())),
                        span.waiting()))
                .toList();
    }

    /** The whole run in the Trace Event format, which Perfetto and chrome://tracing open. */
    public void writeTo(Path file) throws IOException {
        List<Map<String, Object>> events = new ArrayList<>();
        Map<String, Integer> tracks = new LinkedHashMap<>();
        for (Span span : Stream.concat(running.stream(), waiting.stream()).toList()) {
            int track = tracks.computeIfAbsent(
                    span.waiting() ? span.row() + ": waiting" : span.row(), name -> tracks.size() + 1);
            long start = Math.round(span.start() * 1000);
            events.add(new TreeMap<>(Map.of(
                    "ph",
                    "X",
                    "pid",
                    1,
                    "tid",
                    track,
                    "name",
                    span.label(),
                    "cat",
                    span.waiting() ? "waiting" : "running",
                    "ts",
                    start,
                    "dur",
                    Math.round(span.end() * 1000) - start)));
        }
        tracks.forEach((name, track) -> events.add(new TreeMap<>(
                Map.of("ph", "M", "pid", 1, "tid", track, "name", "thread_name", "args", Map.of("name", name)))));
        OutputFile.write(file, Json.compact(Map.of("traceEvents", events)));
    }

    private static double round(double millis) {
        return Math.round(millis * 1000) / 1000.0;
    }

    private String queueOf(Venue venue) {
        return !lanes || venue == Venue.POOL
                ? "pool queue"
                : venue == Venue.LIGHT_LANE ? "light lane" : "worldgen lane";
    }

    private final class Watched implements Scheduler {
        private final Scheduler scheduler;
        private final VirtualCores clock;

        Watched(Scheduler scheduler, VirtualCores clock) {
            this.scheduler = scheduler;
            this.clock = clock;
        }

        @Override
        public void runWalk(Place chunk, Runnable walk) {
            Runnable started = enqueue(queueOf(Venue.WORLDGEN_LANE));
            scheduler.runWalk(chunk, () -> {
                started.run();
                walk.run();
            });
        }

        @Override
        public void runStep(Step step) {
            Runnable started = enqueue(queueOf(step.step().venue()));
            scheduler.runStep(new Step(step.step(), step.chunk(), step.requester(), radius -> {
                started.run();
                step.body().accept(radius);
            }));
        }

        @Override
        public void onLevelChange(ChunkPos chunk, int level) {
            scheduler.onLevelChange(chunk, level);
        }

        private Runnable enqueue(String row) {
            if (queued.merge(row, 1, Integer::sum) == 1) {
                queuedSince.put(row, clock.nanoTime() / 1e6);
            }
            return () -> {
                double since = requireNonNull(queuedSince.get(row));
                if (queued.merge(row, -1, Integer::sum) == 0 && clock.nanoTime() / 1e6 > since) {
                    waiting.add(new Span(row, "work is waiting", since, clock.nanoTime() / 1e6, true));
                }
            };
        }
    }
}
