package chunklab.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code docs/architecture.md} to its word. It is in this module because only this one sees all the others. */
class LayeringTest {
    /** Each tree of packages may use only itself and those before it. Maven keeps the modules themselves in order. */
    private static final Map<String, List<String>> LAYERS = Map.of(
            "impl", layers("", "grid nbt exec disk region pyramid chunk store ticket generation level sample"),
            "worlds", layers("worlds.", "server find survey repair"),
            "reports",
                    layers(
                            "reports.",
                            "text json stats records page crash conform invariants inspect simulate jmh tune saved"),
            "properties", layers("", "sim check idle crash conform"),
            "benchmarks", layers("", "bench tune cli"));

    private static final Map<String, JavaClasses> CLASSES =
            LAYERS.keySet().stream().collect(Collectors.toMap(module -> module, LayeringTest::classesOf));

    private static List<String> layers(String prefix, String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> "chunklab." + prefix + name + "..")
                .toList();
    }

    private static JavaClasses classesOf(String module) {
        return new ClassFileImporter()
                .withImportOption(file -> !file.contains("/jmh_generated/") && !file.contains("/templates/"))
                .importPath(Path.of(System.getProperty("chunklab.root"), module, "target", "classes"))
                .that(JavaClass.Predicates.resideOutsideOfPackage("chunklab"));
    }

    static Set<String> modules() {
        return LAYERS.keySet();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void eachPackageIsInALayerAndUsesOnlyThoseBeforeIt(String module) {
        List<String> layers = LAYERS.get(module);
        noClasses()
                .should()
                .resideOutsideOfPackages(layers.toArray(String[]::new))
                .check(CLASSES.get(module));
        for (int layer = 0; layer + 1 < layers.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(layers.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(layers.subList(layer + 1, layers.size()).toArray(String[]::new))
                    .allowEmptyShould(true)
                    .check(CLASSES.get(module));
        }
    }

    @ParameterizedTest
    @MethodSource("modules")
    void noPackagesFormACycle(String module) {
        slices().matching("chunklab.(**)").should().beFreeOfCycles().check(CLASSES.get(module));
    }

    @Test
    void onlyTheRealThreadsStartThreadsOrReadTheClock() {
        noClasses()
                .that()
                .doNotHaveSimpleName("RealThreads")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Executors.class, LockSupport.class)
                .check(CLASSES.get("impl"));
    }

    @Test
    void chunkDataReachesFilesOnlyThroughTheDiskInterface() {
        noClasses()
                .that()
                .resideOutsideOfPackage("chunklab.disk")
                .and()
                .haveNameNotMatching(".*\\.(WorldLock|DimensionFolder|StoreFolder|WorldFolder|LevelDat|UpgradeChecks)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, FileChannel.class)
                .check(CLASSES.get("impl"));
    }
}
