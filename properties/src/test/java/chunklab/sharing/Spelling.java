package chunklab.sharing;

import chunklab.disk.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ways to name one folder, which need not exist yet. */
enum Spelling {
    PLAIN,
    RELATIVE,
    THROUGH_ITS_PARENT,
    LINK,
    /** Here ".." leads to the parent of the link's target, and not to the link's. */
    UP_FROM_A_LINK,
    ON_A_WRAPPED_DISK;

    Path of(Path folder) throws IOException {
        Path parent = folder.getParent();
        return switch (this) {
            case PLAIN, ON_A_WRAPPED_DISK -> folder;
            case RELATIVE -> Path.of("").toAbsolutePath().relativize(folder);
            case THROUGH_ITS_PARENT ->
                parent.resolve("..").resolve(parent.getFileName()).resolve(folder.getFileName());
            case LINK -> link(parent, "link", folder);
            case UP_FROM_A_LINK ->
                link(parent, "sibling", Files.createDirectories(parent.resolve("sibling")))
                        .resolve("..")
                        .resolve(folder.getFileName());
        };
    }

    Disk disk() {
        return this == ON_A_WRAPPED_DISK ? wrapped(Disk.real()) : Disk.real();
    }

    private static Path link(Path parent, String name, Path target) throws IOException {
        Path link = Files.createDirectories(parent.resolve("links")).resolve(name);
        return Files.isSymbolicLink(link) ? link : Files.createSymbolicLink(link, target);
    }

    /** As a user would write one: it passes on only the methods that it must. */
    private static Disk wrapped(Disk disk) {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (self, method, values) -> {
                    if (method.isDefault()) {
                        return InvocationHandler.invokeDefault(self, method, values);
                    }
                    try {
                        return method.invoke(disk, values);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }
}
