package chunklab.reports.saved;

import chunklab.reports.records.Results;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.WorldSample;
import chunklab.reports.saved.Conditions.Fact;
import chunklab.reports.saved.Conditions.Subject;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one run was made under, as far as its file says. */
final class RunFacts {
    static final String CHUNK_SIZE = "Mean NBT bytes";

    static final List<String> MACHINE = List.of("Java", "System", "Processors", "File system");

    private RunFacts() {}

    static List<Fact> of(SavedRun run, Set<String> shared) {
        List<Fact> facts = new ArrayList<>(
                run.tuning().map(RunFacts::ofTuning).orElseGet(() -> JmhJson.conditions(run.raw(), shared)));
        add(facts, Subject.OPTIONS, "Kind of file", run.tuning().isPresent() ? "tune's results" : "JMH's JSON");
        MACHINE.forEach(name -> add(facts, Subject.MACHINES, name, run.setup().get(name)));
        return facts;
    }

    private static List<Fact> ofTuning(Results results) {
        List<Fact> facts = new ArrayList<>();
        WorldSample world = results.world();
        add(facts, Subject.WORLDS, "World", world.name());
        add(facts, Subject.WORLDS, CHUNK_SIZE, Numbers.count(Math.round(world.meanNbtBytes())));
        ServerFacts server = results.server();
        add(facts, Subject.SERVERS, "Server", server.kind());
        add(facts, Subject.SERVERS, "Version", server.version());
        add(facts, Subject.SERVERS, "Workers", server.workers());
        add(facts, Subject.SERVERS, "Compression", server.compression());
        add(facts, Subject.SERVERS, "Synchronous writes", server.syncWrites());
        add(facts, Subject.SERVERS, "IO threads", server.ioThreads());
        add(facts, Subject.SERVERS, "Tick threads", server.tickThreads());
        add(facts, Subject.SERVERS, "Chunky's requests at a time", server.chunkyInFlight());
        add(facts, Subject.SERVERS, "View distance", server.viewDistance());
        add(facts, Subject.OPTIONS, "Players", results.outlook().players());
        Scaling scaling = results.scaling();
        add(facts, Subject.SERVERS, "Pipeline", scaling.game());
        add(facts, Subject.SERVERS, "Scheduler", scaling.scheduler());
        add(facts, Subject.SERVERS, "Cores", scaling.cores());
        // What follows the colon explains the word before it, and each release words that in its own way.
        Map<String, String> setup = results.setup();
        add(
                facts,
                Subject.OPTIONS,
                "Run",
                setup.containsKey("Run") ? setup.get("Run").split(":", 2)[0] : null);
        add(facts, Subject.OPTIONS, "Step costs", scaling.profile());
        add(facts, Subject.OPTIONS, "Radius", results.outlook().jobs().get(0).radiusBlocks());
        return facts;
    }

    private static void add(List<Fact> facts, Subject subject, String name, @Nullable Object value) {
        if (value != null) {
            facts.add(new Fact(subject, name, value.toString()));
        }
    }
}
