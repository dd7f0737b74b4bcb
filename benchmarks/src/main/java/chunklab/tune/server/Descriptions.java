package chunklab.tune.server;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.GZIP;
import static chunklab.region.Compression.LZ4;
import static chunklab.region.Compression.NONE;
import static chunklab.tune.server.Key.flag;
import static chunklab.tune.server.Key.option;
import static chunklab.tune.server.Key.property;
import static chunklab.tune.server.Key.yaml;

import chunklab.sim.QueueScheduler;
import chunklab.tune.server.Traits.Choice;
import chunklab.tune.server.Traits.Gate;
import chunklab.tune.server.Traits.Switch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What each kind of server obeys, as read in its source. Each starts from the kind that it is built on. */
final class Descriptions {
    static final String PAPER_GLOBAL = "config/paper-global.yml";

    static final String MOONRISE_YML = "config/moonrise.yml";

    private static final Switch SYNC_PROPERTY = new Switch(property("sync-chunk-writes"), true);
    private static final Choice COMPRESSION_PROPERTY =
            new Choice(property("region-file-compression"), Map.of("deflate", DEFLATE, "lz4", LZ4, "none", NONE), true);
    private static final Key GAMES_WORKERS = flag("max.bg.threads");
    private static final Key PAPER_WORKERS = yaml(PAPER_GLOBAL, "chunk-system.worker-threads");
    private static final Key PAPER_WORKERS_FLAG = flag("Paper.WorkerThreadCount");

    interface Description {
        void fill(Traits traits, Site site);
    }

    /** {@code client} is true of a single player's game, with or without mods. */
    record Site(GameVersion version, ServerFolder folder, boolean client) {
        boolean from(String release) {
            return version.isAtLeast(release);
        }
    }

    private Descriptions() {}

    static void vanilla(Traits has, Site site) {
        has.workers = site.from("1.18") ? List.of(GAMES_WORKERS) : List.of();
        has.workersOnlyLowered = true;
        has.mostWorkers = site.from("1.18") ? 255 : 7;
        has.compression = site.from("1.20.5") && !site.client ? List.of(COMPRESSION_PROPERTY) : List.of();
        Switch sync = site.client
                ? new Switch(option("syncChunkWrites"), site.folder.launch().onWindows())
                : SYNC_PROPERTY;
        has.sync = site.from("1.16") ? List.of(sync) : List.of();
        has.viewDistance = List.of(site.client ? option("renderDistance") : property("view-distance"));
    }

    static void spigot(Traits has, Site site) {
        vanilla(has, site);
        has.oneRequestAtATime = true;
        has.viewDistance =
                List.of(yaml("spigot.yml", "world-settings.default.view-distance"), property("view-distance"));
    }

    /** A mod loader with Bukkit's plugins. It generates and saves as the plain loader does. */
    static void hybrid(Traits has, Site site) {
        spigot(has, site);
        has.oneRequestAtATime = false;
    }

    static void paper(Traits has, Site site) {
        spigot(has, site);
        has.oneRequestAtATime = false;
        has.workersOnlyLowered = false;
        has.mostWorkers = Short.MAX_VALUE;
        has.workers = List.of(PAPER_WORKERS_FLAG);
        has.defaultWorkers =
                host -> site.from("1.18") ? oldPapersPool(host.cores() / 2) : Math.min(8, host.cores() - 2);
        if (site.from("1.16")) {
            has.sync = List.of(new Switch(flag("Paper.enable-sync-chunk-writes"), false), SYNC_PROPERTY);
        }
        if (hasChunkSystem(site)) {
            chunkSystem(has, PAPER_WORKERS, PAPER_WORKERS_FLAG, yaml(PAPER_GLOBAL, "chunk-system.io-threads"));
            has.zeroIsOneWorker = !site.from("1.21");
            has.compressesOnWorkers = pool -> site.from("1.21.3");
            has.flushEachChunk = Optional.of(yaml("config/paper-world-defaults.yml", "chunks.flush-regions-on-save"));
            // From 1.21.3 the setting seems to be applied before there is a world for it to apply to.
            if (site.from("1.20") && !site.from("1.21.3")) {
                has.gates = List.of(serialWithout(yaml(PAPER_GLOBAL, "chunk-system.gen-parallelism"), true));
            } else if (!site.from("1.21.9")) {
                has.scheduler = QueueScheduler.SERIAL;
            }
        }
        if (site.from("1.20.1") && !site.from("26.2")) {
            Key format = yaml(PAPER_GLOBAL, "unsupported-settings.compression-format");
            // LZ4 came in February 2025, and nothing here tells the earlier builds of 1.21.4 from the later.
            boolean knowsLz4 = site.from("1.21.5")
                    || (site.from("1.21.4")
                            && site.folder
                                    .setting(format)
                                    .written()
                                    .filter("LZ4"::equalsIgnoreCase)
                                    .isPresent());
            Choice own = new Choice(
                    format,
                    knowsLz4
                            ? Map.of("ZLIB", DEFLATE, "GZIP", GZIP, "NONE", NONE, "LZ4", LZ4)
                            : Map.of("ZLIB", DEFLATE, "GZIP", GZIP, "NONE", NONE),
                    false);
            // The key went in a build of 26.1.2.
            has.compression = site.from("26.1.2") ? List.of(own, COMPRESSION_PROPERTY) : List.of(own);
        }
    }

    static void folia(Traits has, Site site) {
        paper(has, site);
        has.tickThreads = Optional.of(yaml(PAPER_GLOBAL, "threaded-regions.threads"));
    }

    static void moonrise(Traits has, Site site) {
        vanilla(has, site);
        chunkSystem(
                has,
                yaml(MOONRISE_YML, "worker-pool.worker-threads"),
                flag("Moonrise.WorkerThreadCount"),
                yaml(MOONRISE_YML, "worker-pool.io-threads"));
        has.compressesOnWorkers = pool -> true;
        if (!site.from("1.21.9")) {
            has.gates = List.of(serialWithout(yaml(MOONRISE_YML, "chunk-system.population-gen-parallelism"), false));
            // At a start, the setting is applied before there is a world for it to apply to.
            has.schedulerCommand = Optional.of("/moonrise reload");
        }
    }

    /** The game's own settings that someone has changed, and that do nothing on a server with these traits. */
    static Stream<Setting> ignoredBy(Traits traits, ServerFolder folder) {
        return Stream.of(GAMES_WORKERS, COMPRESSION_PROPERTY.key())
                .filter(key -> !traits.workers.contains(key)
                        && traits.compression.stream()
                                .noneMatch(choice -> choice.key().equals(key)))
                .map(folder::setting)
                .filter(setting -> !setting.written().orElse("deflate").equals("deflate"));
    }

    static Gate serialWithout(Key key, boolean byDefault) {
        return new Gate(key, (pool, ownChoice) -> byDefault, QueueScheduler.SERIAL);
    }

    /** What Paper and the Moonrise mod share. The flag only replaces the default. */
    private static void chunkSystem(Traits has, Key workers, Key workersFlag, Key ioThreads) {
        has.scheduler = QueueScheduler.PARALLEL;
        has.workers = List.of(workers, workersFlag);
        has.workersOnlyLowered = false;
        has.mostWorkers = Short.MAX_VALUE;
        has.defaultWorkers = host -> host.cores() / 4;
        has.logsItsPool = true;
        has.ioThreads = Optional.of(ioThreads);
    }

    /** It came in later builds of 1.19.2. Short of a log, Paper's own files say more than an old world does. */
    private static boolean hasChunkSystem(Site site) {
        boolean written = site.folder.setting(PAPER_WORKERS).written().isPresent();
        return site.from("1.19.3")
                || switch (site.version.source()) {
                    case GIVEN, LOG -> written && site.from("1.19.2");
                    case LEVEL_DAT, CONFIG -> written;
                    case CHUNKS, ASSUMED -> written || !site.folder.has("paper.yml");
                };
    }

    private static int oldPapersPool(int pairs) {
        return pairs <= 2 ? 1 : pairs <= 4 ? 2 : pairs <= 8 ? pairs - 2 : Math.min(8, 2 * pairs / 3);
    }
}
