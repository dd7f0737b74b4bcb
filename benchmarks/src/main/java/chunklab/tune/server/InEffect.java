package chunklab.tune.server;

import static chunklab.tune.server.Dial.DEFAULT;
import static chunklab.tune.server.Dial.NO_SETTING;

import chunklab.tune.logs.LoggedTrouble;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.logs.Startup;
import chunklab.tune.logs.TroubleKind;
import chunklab.tune.model.Order;
import chunklab.tune.server.GameVersion.Source;
import chunklab.worlds.server.Compose;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Works out each value that is in effect, from a kind's {@link Traits}, the log and the files. */
final class InEffect {
    private static final int MOST = Short.MAX_VALUE;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})([kmgt]?)");

    private final Evidence evidence;
    private final ServerFolder folder;
    private final Dial<ServerKind> kind;
    private final GameVersion version;
    private final Dial<Integer> cores;
    private final ServerLogs logs;
    private final Traits traits = new Traits();
    private final List<String> warnings = new ArrayList<>();

    InEffect(Evidence evidence, Server.Given given, int coresHere) {
        this.evidence = evidence;
        this.folder = evidence.folder();
        Dial<ServerKind> found = evidence.kind();
        this.kind = given.kind().map(one -> Dial.fixed(one, Source.GIVEN.words)).orElse(found);
        this.version =
                given.version().filter(one -> !one.includes(evidence.version())).orElseGet(evidence::version);
        this.logs = kind.value() == found.value() ? evidence.logs() : ServerLogs.NONE;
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
        List<LoggedTrouble> troubles = evidence.logs().troubles();
        boolean heapMatters = traits.heapRule.isPresent()
                || evidence.logs().trouble(TroubleKind.OUT_OF_MEMORY).isPresent();
        Optional<Dial<Double>> heap = heapMatters ? heap() : Optional.empty();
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
        PoolInEffect pool = new PoolInEffect(traits, folder, logs, cores.value(), byDefault, warnings);
        Dial<Integer> workers = pool.workers();
        Startup log = logs.newest();
        return new Server(
                kind,
                version,
                cores,
                workers,
                traits.workersOnlyLowered ? byDefault : traits.mostWorkers,
                pool.scheduler(workers.value()),
                inFlight(),
                threads(traits.ioThreads, log.ioThreads(), 1).orElse(Dial.fixed(1, NO_SETTING)),
                threads(traits.tickThreads, log.tickThreads(), Math.max(1, cores.value() / 8))
                        .orElse(Dial.fixed(0, NO_SETTING)),
                linear,
                saving.compression(),
                traits.compressesOnWorkers,
                saving.sync(),
                traits.viewDistance.stream()
                        .flatMap(key -> number(folder.setting(key), 2).stream())
                        .findFirst()
                        .orElse(Dial.fixed(10, DEFAULT)),
                traits.schedulerCommand,
                heap,
                traits.heapRule,
                troubles.stream()
                        .filter(LoggedTrouble::isUrgent)
                        .map(LoggedTrouble::kind)
                        .collect(Collectors.toSet()),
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

    private Optional<Dial<Integer>> threads(Optional<Key> key, Optional<Integer> logged, int byDefault) {
        return key.map(folder::setting)
                .map(setting -> number(setting, 1)
                        .orElse(Dial.of(byDefault, DEFAULT, setting))
                        .overruledBy(logged));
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
