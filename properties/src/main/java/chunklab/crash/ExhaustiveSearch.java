package chunklab.crash;

import chunklab.crash.Scenario.Action;
import chunklab.crash.Scenario.Crash;
import chunklab.crash.Scenario.Life;
import chunklab.crash.Scenario.Operation;
import chunklab.crash.Scenario.Script;
import chunklab.crash.Scenario.Then;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Every state within some bounds. From each starting disk it runs every script, crashes it at every moment in every
 * way, and judges the result; each sound state with operations to spare is a starting disk again. States are visited in
 * order of the operations spent on them, so one that is reached twice is continued once, with the most to spare.
 */
final class ExhaustiveSearch {
    private record Node(World world, Scenario how, boolean faulted) {
        /** All that decides what a script does. Nodes that differ only in what was promised share their runs. */
        List<Object> course() {
            return List.of(
                    world.disk().fingerprint(),
                    world.lz4(),
                    faulted,
                    world.promises().stream()
                            .map(promise -> promise.latest().version())
                            .toList());
        }
    }

    private final Subject subject;
    private final Explorer.Bounds bounds;
    private final Findings findings;
    private final BooleanSupplier enough;

    /** By the operations spent. */
    private final List<Queue<Node>> toContinue;

    private final List<FingerprintSet> continued;
    private final List<FingerprintSet> crashed;

    ExhaustiveSearch(Subject subject, Explorer.Bounds bounds, Findings findings, BooleanSupplier enough) {
        this.subject = subject;
        this.bounds = bounds;
        this.findings = findings;
        this.enough = enough;
        int levels = bounds.operations() + 1;
        this.toContinue = Stream.<Queue<Node>>generate(ConcurrentLinkedQueue::new)
                .limit(levels)
                .toList();
        this.continued = Stream.generate(FingerprintSet::new).limit(levels).toList();
        this.crashed = Stream.generate(FingerprintSet::new).limit(levels).toList();
    }

    void run() {
        for (Scenario.Start start : Scenario.Start.values()) {
            toContinue.get(0).add(new Node(World.at(start), new Scenario(start, List.of()), false));
        }
        for (int spent = 0; spent < bounds.operations(); spent++) {
            List<List<Operation>> workloads = workloads(bounds.operations() - spent);
            List<List<Node>> nodes = List.copyOf(toContinue.get(spent).stream()
                    .collect(Collectors.groupingBy(Node::course))
                    .values());
            toContinue.get(spent).clear();
            IntStream.range(0, Math.multiplyExact(nodes.size(), workloads.size()))
                    .parallel()
                    .filter(job -> !enough.getAsBoolean())
                    .forEach(job -> explore(nodes.get(job / workloads.size()), workloads.get(job % workloads.size())));
        }
    }

    private void explore(List<Node> alike, List<Operation> workload) {
        if (!bounds.overlap()) {
            explore(alike, new Script(workload, Fault.NONE, 0, 0));
            return;
        }
        for (int sign : List.of(1, -1)) {
            int call = 1;
            while (explore(alike, new Script(workload, Fault.NONE, 0, sign * call)).overlapped) {
                call++;
            }
        }
    }

    /** Returns the run without a fault. */
    private Run explore(List<Node> alike, Script clean) {
        Node first = alike.get(0);
        Run run = new Run(subject, first.world(), clean);
        crashEverywhere(alike, clean, run);
        for (int call = 0; bounds.fault() && !first.faulted() && call < run.calls.size(); call++) {
            for (Fault fault : Fault.values()) {
                if (fault != Fault.NONE && fault.canStrike(run.calls.get(call))) {
                    Script script = clean.with(fault, call);
                    crashEverywhere(alike, script, new Run(subject, first.world(), script));
                }
            }
        }
        return run;
    }

    private void crashEverywhere(List<Node> alike, Script script, Run run) {
        for (Node node : alike) {
            int spent = node.how().operations() + script.operations().size();
            boolean faulted = node.faulted() || script.fault() != Fault.NONE;
            List<Promise> promises = node.world().promises();
            for (int number = 0; number < run.moments.size(); number++) {
                Run.Moment moment = run.moments.get(number);
                promises = Run.promisesAfter(moment.cause(), promises);
                World world = new World(
                        moment.world().disk(), promises, moment.world().lz4());
                if (number < Math.max(run.firstOwnMoment, run.faultMoment)
                        || !crashed.get(spent)
                                .add(Fingerprint.mix(key(world, faulted, spent), moment.killable() ? 1 : 0))) {
                    continue;
                }
                if (moment.killable()) {
                    visit(world, node, new Life(script, Crash.KILL, number, 0), spent, faulted);
                }
                List<DiskState> cuts = world.disk().afterPowerCuts();
                for (int variant = 0; variant < cuts.size(); variant++) {
                    visit(
                            world.with(cuts.get(variant)),
                            node,
                            new Life(script, Crash.POWER_CUT, number, variant),
                            spent,
                            faulted);
                }
            }
        }
    }

    private void visit(World world, Node parent, Life life, int spent, boolean faulted) {
        if (findings.judge(world, () -> parent.how().plus(life))
                && goesOn(spent)
                && continued.get(spent).add(key(world, faulted, spent))) {
            toContinue.get(spent).add(new Node(world, parent.how().plus(life), faulted));
        }
    }

    private boolean goesOn(int spent) {
        return bounds.chains() && spent < bounds.operations();
    }

    /** The setting and the fault matter only to a state that will be continued. */
    private long key(World world, boolean faulted, int spent) {
        return Fingerprint.mix(world.fingerprint(), goesOn(spent) ? (world.lz4() ? 2 : 0) + (faulted ? 1 : 0) : 0);
    }

    /** Every script of up to this many operations. None ends in a change of setting, which touches no disk. */
    private List<List<Operation>> workloads(int most) {
        List<Then> endings = subject.mode() == WriteMode.UNSYNCED ? List.of(Then.WAIT, Then.FLUSH) : List.of(Then.WAIT);
        List<Operation> last = writes(endings);
        List<Operation> earlier = new ArrayList<>(last);
        earlier.addAll(writes(List.of(Then.QUEUE)));
        earlier.add(new Operation(Action.RECOMPRESS, 0, Then.QUEUE));

        List<List<Operation>> all = new ArrayList<>();
        List<List<Operation>> longest = last.stream().map(List::of).toList();
        for (int length = 1; length <= most; length++) {
            all.addAll(longest);
            longest = longest.stream()
                    .flatMap(rest -> earlier.stream()
                            .map(first -> Stream.concat(Stream.of(first), rest.stream())
                                    .toList()))
                    .toList();
        }
        return all;
    }

    private static List<Operation> writes(List<Then> endings) {
        List<Operation> writes = new ArrayList<>();
        for (Action action : List.of(Action.SMALL, Action.LARGER, Action.SIDECAR, Action.DELETE)) {
            for (Then then : endings) {
                writes.add(new Operation(action, 0, then));
                writes.add(new Operation(action, 1, then));
            }
        }
        return writes;
    }
}
