package chunklab.cli.inspect;

import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;

/** The game's command that takes you to a place, without its coordinates. */
record Teleports(Worlds worlds) {
    private static final String IN_THIS_DIMENSION = "/tp @s";

    /** It names no dimension where a mod or a plugin chooses the id. */
    String in(StoreFolder store) {
        return worlds.main().stores().contains(store) && store.dimension().matches("[a-z0-9_.-]+:[a-z0-9_./-]+")
                ? "/execute in " + store.dimension() + " run tp @s"
                : IN_THIS_DIMENSION;
    }

    /** By a region file's name in a survey. */
    String inFile(String name) {
        String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
        return worlds.main().stores().stream()
                .filter(store -> worlds.all().nameOf(store.path()).equals(folder))
                .findFirst()
                .map(this::in)
                .orElse(IN_THIS_DIMENSION);
    }
}
