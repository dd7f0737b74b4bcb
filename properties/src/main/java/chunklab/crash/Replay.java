package chunklab.crash;

import chunklab.region.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A scenario, played again. */
public final class Replay {
    /** Each life's moments, up to and including the one at which it crashed. */
    final List<List<Run.Moment>> moments = new ArrayList<>();

    /** The start, and then what each crash left. */
    final List<World> worlds = new ArrayList<>();

    private final Subject subject;

    public Replay(Subject subject, Scenario scenario) {
        this.subject = subject;
        worlds.add(World.at(scenario.start()));
        for (Scenario.Life life : scenario.lives()) {
            Run run = new Run(subject, end(), life.script());
            moments.add(run.moments.subList(0, life.moment() % run.moments.size() + 1));
            worlds.add(run.moment(life.moment()).after(life.crash(), life.variant()));
        }
    }

    /** The verdict on each of the two chunks after the last crash. */
    public List<Findings.Cell> verdicts() {
        return verdicts(end(), subject.mode());
    }

    static List<Findings.Cell> verdicts(World world, WriteMode mode) {
        List<Outcome> outcomes = new Oracle(mode).judge(world.disk(), world.promises());
        return IntStream.range(0, outcomes.size())
                .mapToObj(chunk -> new Findings.Cell(world.promises().get(chunk).transition(), outcomes.get(chunk)))
                .toList();
    }

    World end() {
        return worlds.get(worlds.size() - 1);
    }
}
