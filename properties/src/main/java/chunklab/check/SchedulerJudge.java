package chunklab.check;

import chunklab.check.SchedulerReport.Counterexample;
import chunklab.check.SchedulerReport.Ruling;
import chunklab.check.SchedulerReport.Standing;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts one scheduler through a seed's trials. A broken guarantee does not stop the others from being judged. */
final class SchedulerJudge {
    private static final int QUEUED_WALKS = 12;

    private final Scheduler.Factory scheduler;
    private final Pyramids pyramids;
    private final Map<Guarantee, Integer> judged = new EnumMap<>(Guarantee.class);
    private final Map<Guarantee, Counterexample> broken = new EnumMap<>(Guarantee.class);

    SchedulerJudge(Scheduler.Factory scheduler, Pyramids pyramids) {
        this.scheduler = scheduler;
        this.pyramids = pyramids;
    }

    SchedulerReport judge(long seed, int tries) {
        List<Trial> trials = trials(seed, tries);
        for (Trial trial : trials) {
            Trial.Judged result = trial.run(scheduler, pyramids);
            result.guarantees().forEach(guarantee -> judged.merge(guarantee, 1, Integer::sum));
            for (Breach breach : result.breaches()) {
                broken.computeIfAbsent(breach.guarantee, unused -> simplest(trial, breach));
            }
            // Each such trial takes seconds, and may leave its threads behind.
            if (result.breaches().stream().anyMatch(Breach::isStandstill)) {
                break;
            }
        }
        return new SchedulerReport(
                scheduler.id(),
                pyramids.name(),
                Arrays.stream(Guarantee.values())
                        .map(one -> ruling(one, trials))
                        .toList());
    }

    void replay(String trial) {
        Trial parsed = Trial.parse(trial);
        List<Breach> breaches = parsed.run(scheduler, pyramids).breaches();
        if (!breaches.isEmpty()) {
            String found = breaches.stream()
                    .map(breach -> breach.guarantee + " is broken. Expected: " + breach.guarantee.expected()
                            + ". Found: " + breach.getMessage() + "\n")
                    .collect(Collectors.joining());
            throw new AssertionError(
                    scheduler.id() + " on " + parsed.workload() + "\n" + found + SchedulerReport.replayLine(trial),
                    breaches.get(0));
        }
    }

    private List<Trial> trials(long seed, int tries) {
        Random random = new Random(seed);
        Random places = new Random(~seed);
        List<Trial> trials = new ArrayList<>();
        for (int attempt = 0; attempt < tries; attempt++) {
            Workload workload = Workload.random(random);
            trials.add(new Trial(
                    Trial.Check.STEPS,
                    seed,
                    attempt % 2 == 0 ? workload : workload.movedBy(acrossABorder(places), acrossABorder(places))));
        }
        List<Workload.Request> walks = Stream.generate(
                        () -> new Workload.Request(random.nextInt(34), random.nextInt(34), 0, 0, false))
                .limit(QUEUED_WALKS)
                .toList();
        trials.add(new Trial(Trial.Check.ORDER, seed, new Workload(1, List.of(), walks)));
        trials.add(new Trial(Trial.Check.WORLD, seed, Workload.random(random)));
        return trials;
    }

    /** Where a random workload straddles an axis or a far border between regions, as careless keys for chunks dislike. */
    private int acrossABorder(Random places) {
        int regions =
                (pyramids.levels().maxChunkCoordinate() - pyramids.generation().radius()) / 32 - 1;
        return 32 * (places.nextBoolean() ? 0 : places.nextInt(-regions, regions + 1)) - 2;
    }

    /** Takes one simpler workload after another, for as long as one breaks the same guarantee. */
    private Counterexample simplest(Trial trial, Breach breach) {
        // These take seconds for each try. A world that differs is only the symptom, if something else is broken too.
        boolean tooSlow = breach.isStandstill() || (trial.check() == Trial.Check.WORLD && isUnsafe());
        for (Workload simpler : tooSlow ? List.<Workload>of() : trial.workload().simpler()) {
            Trial next = new Trial(trial.check(), trial.seed(), simpler);
            for (Breach again : next.run(scheduler, pyramids).breaches()) {
                if (again.guarantee == breach.guarantee) {
                    return simplest(next, again);
                }
            }
        }
        return new Counterexample(trial.toString(), breach);
    }

    private boolean isUnsafe() {
        return broken.keySet().stream().anyMatch(guarantee -> guarantee.kind() == Guarantee.Kind.SAFETY);
    }

    private Ruling ruling(Guarantee guarantee, List<Trial> trials) {
        int done = judged.getOrDefault(guarantee, 0);
        long planned = trials.stream()
                .filter(trial -> trial.check().judges().contains(guarantee))
                .count();
        Standing standing = broken.containsKey(guarantee)
                ? Standing.BROKEN
                : (done > 0 && done == planned) ? Standing.HELD : Standing.UNKNOWN;
        return new Ruling(guarantee, standing, done, broken.get(guarantee));
    }
}
