package chunklab.check;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.sim.QueueScheduler;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedulers and pyramids by name: the built-in ones, and any that {@link ServiceLoader} finds on the class path. */
public final class Registry {
    private Registry() {}

    public static List<Scheduler.Factory> schedulers() {
        return Stream.concat(
                        Stream.of(Scheduler.LANE, Scheduler.AREA, QueueScheduler.PARALLEL, QueueScheduler.SERIAL),
                        ServiceLoader.load(Scheduler.Factory.class).stream().map(ServiceLoader.Provider::get))
                .toList();
    }

    public static List<Pyramids> pyramids() {
        return Stream.concat(
                        Stream.of(Pyramids.V26_3, Pyramids.V1_21),
                        ServiceLoader.load(Pyramids.Provider.class).stream()
                                .map(provider -> provider.get().pyramids()))
                .toList();
    }

    /** Throws IllegalArgumentException, with the names that there are. */
    public static Scheduler.Factory scheduler(String name) {
        return named(name, schedulers(), Scheduler.Factory::id, "scheduler");
    }

    public static Pyramids pyramids(String name) {
        return named(name, pyramids(), Pyramids::name, "game");
    }

    private static <T> T named(String name, List<T> all, Function<T, String> nameOf, String kind) {
        return all.stream()
                .filter(one -> nameOf.apply(one).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no " + kind + " \"" + name
                        + "\"; choose from " + all.stream().map(nameOf).collect(Collectors.joining(", "))));
    }
}
