package chunklab.tune.server;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.GZIP;
import static chunklab.region.Compression.NONE;
import static chunklab.tune.server.Key.flag;

import chunklab.generation.Scheduler;
import chunklab.tune.server.Descriptions.Site;
import chunklab.tune.server.Traits.Choice;
import chunklab.tune.server.Traits.Gate;
import chunklab.tune.server.Traits.Switch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** C2ME's entry among the {@link Descriptions}. Its rules have changed with most versions. */
final class C2me {
    static final String TOML = "config/c2me.toml";

    private C2me() {}

    static void describe(Traits has, Site site) {
        Descriptions.vanilla(has, site);
        has.scheduler = Scheduler.AREA;
        has.gates = site.from("1.21.1") ? List.of() : gates(site);
        has.workers =
                List.of(flag("c2me.base.config.override.globalExecutorParallelism"), key("globalExecutorParallelism"));
        has.workersOnlyLowered = false;
        has.mostWorkers = Short.MAX_VALUE;
        has.logsItsPool = true;

        boolean of2026 = site.folder()
                .lastMatch(TOML, "^\\s*(threadPoolPriorityPreset)\\b")
                .isPresent();
        // 1.21.4 stands for the builds from 2025.
        boolean from2025 = of2026 || site.from("1.21.4");
        HeapRule heap = from2025
                ? new HeapRule(0.5, of2026 ? 1.0 / 3 : 0.6)
                : new HeapRule(0.6, site.from("1.20.2") ? 0.6 : 1.2);
        has.heapRule = Optional.of(heap);
        has.defaultWorkers = host -> (int) Math.min(
                host.cores() / (host.windows() ? 1.6 : from2025 ? 1.3 : 1.2) - (from2025 ? 0 : 2),
                heap.workersWith(host.heapGiB()));
        has.notedDefault = folder -> folder.lastMatch(
                        TOML, "\\(Default: (\\d{1,5})\\) Configures the parallelism of global executor")
                .map(Integer::valueOf);

        boolean alone = site.folder()
                .isOn(new Switch(
                        key("ioSystem.replaceImpl"), !site.version().release().equals("1.20.1")));
        boolean withMore = site.folder().isOn(new Switch(key("ioSystem.replaceImpl"), true));
        has.compressesOnWorkers = pool -> pool == 1 ? alone : withMore;
        if (!site.from("1.20.5")) {
            has.compression = List.of(
                    new Choice(key("ioSystem.chunkStreamVersion"), Map.of("1", GZIP, "2", DEFLATE, "3", NONE), true));
        }
        has.sync = List.of(new Switch(flag("com.ishland.c2me.chunkio.syncDiskWrites"), false));
    }

    /** With {@code threadedWorldGen} off, the game's own pool generates. By default it is on only for a large enough pool. */
    private static List<Gate> gates(Site site) {
        String release = site.version().release();
        int least = release.equals("1.19.4") ? 4 : 3;
        boolean ignoresASetPool = !site.from("1.19") || release.equals("1.19.2") || release.equals("1.20.2");
        return List.of(
                new Gate(
                        key("threadedWorldGen.enabled"),
                        (pool, ownChoice) -> (ignoresASetPool ? ownChoice : pool) >= least,
                        Scheduler.LANE),
                Descriptions.serialWithout(key("threadedWorldGen.allowThreadedFeatures"), true));
    }

    private static Key key(String path) {
        return Key.toml(TOML, path);
    }
}
