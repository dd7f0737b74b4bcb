package chunklab.tune.server;

import static chunklab.tune.server.Dial.DEFAULT;

import chunklab.generation.Scheduler;
import chunklab.reports.records.Advice;
import chunklab.reports.text.Numbers;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.server.Traits.Gate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of {@link InEffect} that is about the workers, and what they may run side by side. It adds to {@code warnings}.
 *
 * @param byDefault the pool that the kind's own rule gives on these cores
 */
record PoolInEffect(
        Traits traits, ServerFolder folder, ServerLogs logs, int cores, int byDefault, List<String> warnings) {
    Dial<Integer> workers() {
        Optional<Setting> place = Optional.empty();
        Optional<Dial<Integer>> written = Optional.empty();
        for (Key key : traits.workers) {
            Setting setting = folder.setting(key);
            written = setting.number(traits.zeroIsOneWorker ? 0 : 1, traits.mostWorkers)
                    .map(count -> Dial.fixed(
                            Math.max(1, traits.workersOnlyLowered ? Math.min(count, byDefault) : count),
                            setting.source()));
            // A file is the better place for a new value, unless a flag that is set wins over it.
            if (place.isEmpty()
                    && (written.isPresent() || key.format() != Key.Format.FLAG || traits.workers.size() == 1)) {
                place = Optional.of(setting);
            }
            if (written.isPresent()) {
                break;
            }
        }
        Dial<Integer> expected = written.or(
                        () -> ownDefault().map(count -> Dial.fixed(count, "the default that it worked out itself")))
                .orElse(Dial.fixed(byDefault, DEFAULT + " for " + Numbers.count(cores, "core")));
        warnOfAnotherPool(expected, written.isPresent());
        Dial<Integer> found = expected.overruledBy(logs.newest().workers());
        // The game's own pool is never logged, so one that is has rules that are not known here.
        return place.filter(setting ->
                        !traits.workersOnlyLowered || logs.newest().workers().isEmpty())
                .map(setting -> new Dial<>(
                        found.value(), found.source(), (Integer pool) -> changes(setting, found.value(), pool)))
                .orElse(found);
    }

    /** The first gate that is shut decides. To have the kind's best scheduler, all must be open. */
    Dial<Scheduler.Factory> scheduler(int workers) {
        List<Gate> shut = traits.gates.stream()
                .filter(gate -> traits.schedulerCommand.isPresent() || !isOpen(gate, workers))
                .toList();
        if (shut.isEmpty()) {
            return Dial.fixed(traits.scheduler, "simulated in place of its own");
        }
        return new Dial<>(
                shut.get(0).whileShut(),
                traits.schedulerCommand
                        .map(command -> "simulated, until " + command + " is entered")
                        .orElse("simulated, by "
                                + folder.setting(shut.get(0).key()).source()),
                other -> other.equals(traits.scheduler)
                        ? shut.stream().map(this::open).toList()
                        : List.of());
    }

    /** A gate that is only open by default must not fall shut with a smaller pool. */
    private List<Advice.Change> changes(Setting setting, int from, int to) {
        return Stream.concat(
                        Stream.of(setting.replacing(from, to)),
                        traits.gates.stream()
                                .filter(gate -> isOpen(gate, from) && !isOpen(gate, to))
                                .map(this::open))
                .toList();
    }

    private Advice.Change open(Gate gate) {
        return folder.setting(gate.key()).to(true);
    }

    private boolean isOpen(Gate gate, int workers) {

        return folder.isOn(new Traits.Switch(
                gate.key(), gate.byDefault().test(workers, ownDefault().orElse(byDefault))));
    }

    private Optional<Integer> ownDefault() {
        return logs.newest()
                .defaultWorkers()
                .or(() -> traits.notedDefault.apply(folder))
                .map(count -> Math.max(1, count));
    }

    /** No default is above the number of cores, even with a spare thread that the game's pool starts now and then. */
    private void warnOfAnotherPool(Dial<Integer> expected, boolean isWritten) {
        int unasked =
                traits.workersOnlyLowered ? logs.workersSeen() : ownDefault().orElse(0);
        int logged = logs.newest().workers().orElse(expected.value());
        if (logged != expected.value()) {
            warnings.add("The server last started with " + Numbers.count(logged, "worker") + ", but "
                    + expected.source() + " is " + expected.value()
                    + (isWritten ? ": restart it for that to apply." : ". " + Server.GIVE_CORES));
        } else if (unasked > cores) {
            warnings.add("The server gave itself " + unasked + " workers or more, and the advice is for "
                    + Numbers.count(cores, "core") + ". " + Server.GIVE_CORES);
        }
    }
}
