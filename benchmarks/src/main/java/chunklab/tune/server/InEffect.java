package chunklab.tune.server;

import static chunklab.tune.server.Dial.DEFAULT;
import static chunklab.tune.server.Dial.NO_SETTING;

import chunklab.generation.Scheduler;
import chunklab.reports.text.Numbers;
import chunklab.tune.logs.Startup;
import chunklab.tune.model.Order;
import chunklab.tune.model.QueueScheduler;
import chunklab.tune.server.GameVersion.Source;
import chunklab.worlds.server.Compose;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out each value that is in effect, from a kind's {@link Traits}, the log and the files. */
final class InEffect {
    private static final int MOST = Short.MAX_VALUE;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})([kmgt]?)");

    private final Evidence evidence;
    private final ServerFolder folder;
    private final Dial<ServerKind> kind;
    private final GameVersion version;
    private final Dial<Integer> cores;
    private final Startup log;
    private final Traits traits = new Traits();
    private final List<String> warnings = new ArrayList<>();

    InEffect(Evidence evidence, Server.Given given, int coresHere) {
        this.evidence = evidence;
        this.folder = evidence.folder();
        Dial<ServerKind> found = evidence.kind();
        this.kind = given.kind().map(one -> Dial.fixed(one, Source.GIVEN.words)).orElse(found);
        this.version =
                given.version().filter(one -> !one.includes(evidence.version())).orElseGet(evidence::version);
        this.log = kind.value() == found.value() ? evidence.log() : Startup.UNKNOWN;
        this.cores = given.cores()
                .map(count -> Dial.fixed(count, Source.GIVEN.words))
                .or(() -> number(folder.launch().flag("-XX:ActiveProcessorCount="), 1))
                .or(() -> folder.launch()
                        .compose()
                        .flatMap(Compose::cpus)
                        .map(count -> Dial.fixed(count, "the limit in the compose file")))
                .orElse(Dial.fixed(coresHere, "this machine's"));
        boolean client = folder.isClient() || kind.value() == ServerKind.SINGLEPLAYER;
        kind.value().description.fill(traits, new Descriptions.Site(version, folder, client));
    }

    Server server() {
        Optional<Dial<Double>> heap = traits.heapGiBPerWorker > 0 ? heap() : Optional.empty();
        Traits.Host host = new Traits.Host(
                cores.value(),
                heap.map(Dial::value).orElse(Double.POSITIVE_INFINITY),
                folder.launch().onWindows());
        int byDefault = Math.max(1, Math.min(traits.mostWorkers, traits.defaultWorkers.applyAsInt(host)));
        boolean linear = folder.savesAsLinear();
        if (linear) {
            traits.compression = List.of();
            traits.sync = List.of();
            warnings.add(
                    "This server saves in the Linear format, so there is no advice on compression or sync, and sizes are those of .mca files.");
        }
        SavingInEffect saving = new SavingInEffect(traits, folder, warnings);
        return new Server(
                kind,
                version,
                cores,
                workers(byDefault),
                traits.workersOnlyLowered ? byDefault : traits.mostWorkers,
                scheduler(),
                inFlight(),
                threads(traits.ioThreads, log.ioThreads(), 1).orElse(Dial.fixed(1, NO_SETTING)),
                threads(traits.tickThreads, log.tickThreads(), Math.max(1, cores.value() / 8))
                        .orElse(Dial.fixed(0, NO_SETTING)),
                linear,
                saving.compression(),
                traits.compressesOnWorkers,
                saving.sync(),
                traits.sync.stream().allMatch(Traits.Switch::byDefault),
                traits.viewDistance.stream()
                        .flatMap(key -> number(folder.setting(key), 2).stream())
                        .findFirst()
                        .orElse(Dial.fixed(10, DEFAULT)),
                Optional.of(new Server.Heap(heap, traits.heapGiBPerWorker)).filter(rule -> rule.perWorker() > 0),
                traits.logsItsPool,
                allWarnings());
    }

    private List<String> allWarnings() {
        List<String> ignored = new ArrayList<>(evidence.leftovers(kind.value()));
        Descriptions.ignoredBy(traits, folder).forEach(setting -> ignored.add(setting.source()));
        if (!ignored.isEmpty() && kind.value() != ServerKind.UNKNOWN) {
            warnings.add("This server ignores " + String.join(" and ", ignored) + ". If it is not " + kind.value().title
                    + " " + version + ", give --server or --game.");
        }
        warnings.addAll(folder.launch().doubts());
        return List.copyOf(warnings);
    }

    private Dial<Integer> workers(int byDefault) {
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
        Dial<Integer> expected = written.or(() -> traits.notedDefault
                        .apply(folder)
                        .map(count -> Dial.fixed(Math.max(1, count), "the default that it noted in its file")))
                .orElse(Dial.fixed(byDefault, DEFAULT + " for " + Numbers.count(cores.value(), "core")));
        if (log.workers().filter(logged -> !logged.equals(expected.value())).isPresent()) {
            warnings.add("The server last started with " + log.workers().get() + " workers, but " + expected.source()
                    + " is " + expected.value()
                    + (written.isPresent()
                            ? ": restart it for that to apply."
                            : ". If it runs on another machine, give --cores."));
        }
        return overruled(expected, log.workers(), place);
    }

    private Optional<Dial<Integer>> threads(Optional<Key> key, Optional<Integer> logged, int byDefault) {
        return key.map(folder::setting)
                .map(setting -> overruled(
                        number(setting, 1).orElse(Dial.fixed(byDefault, DEFAULT)), logged, Optional.of(setting)));
    }

    private static Dial<Integer> overruled(Dial<Integer> expected, Optional<Integer> logged, Optional<Setting> place) {
        Dial<Integer> found =
                logged.map(count -> Dial.fixed(count, Source.LOG.words)).orElse(expected);
        return place.map(setting -> Dial.of(found.value(), found.source(), setting))
                .orElse(found);
    }

    private Dial<Scheduler.Factory> scheduler() {
        if (traits.parallelQueue.isEmpty()) {
            return Dial.fixed(traits.scheduler, "a model");
        }
        Setting setting = folder.setting(traits.parallelQueue.get().key());
        return new Dial<>(
                folder.isOn(traits.parallelQueue.get()) ? QueueScheduler.PARALLEL : QueueScheduler.SERIAL,
                "a model, by " + setting.source(),
                other -> other instanceof QueueScheduler.Parallel ? List.of(setting.to(true)) : List.of());
    }

    private Dial<Integer> inFlight() {
        if (traits.oneRequestAtATime) {
            return Dial.fixed(1, "each of its requests blocks");
        }
        Optional<Key> key =
                Optional.of(Key.flag("chunky.maxWorkingCount")).filter(flag -> kind.value() != ServerKind.UNKNOWN);
        return threads(key, Optional.empty(), Order.CHUNKY_IN_FLIGHT)
                .orElse(Dial.fixed(Order.CHUNKY_IN_FLIGHT, DEFAULT));
    }

    private Optional<Dial<Double>> heap() {
        Setting setting = folder.launch().heap();
        Matcher size = SIZE.matcher(setting.written().orElse("").toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return Optional.empty();
        }
        int unit = size.group(2).isEmpty() ? 0 : 1 + "kmgt".indexOf(size.group(2));
        return Optional.of(new Dial<>(
                Long.parseLong(size.group(1)) * Math.pow(1024, unit - 3),
                setting.source(),
                other -> List.of(setting.to(other.intValue() + "G"))));
    }

    private static Optional<Dial<Integer>> number(Setting setting, int least) {
        return setting.number(least, MOST).map(value -> Dial.of(value, setting.source(), setting));
    }
}
