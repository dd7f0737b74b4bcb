package chunklab.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.level.Level;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final List<String> LAYERS = Stream.of(
                    "grid",
                    "nbt",
                    "exec",
                    "disk",
                    "region",
                    "pyramid",
                    "chunk",
                    "store",
                    "ticket",
                    "generation",
                    "level",
                    "sample")
            .map(name -> "chunklab." + name)
            .toList();
    private static final JavaClasses IMPL = new ClassFileImporter()
            .importUrl(Level.class.getProtectionDomain().getCodeSource().getLocation())
            .that(JavaClass.Predicates.resideOutsideOfPackage("chunklab"));

    @Test
    void eachPackageUsesOnlyThoseAboveIt() {
        assertThat(IMPL.stream().map(JavaClass::getPackageName).distinct()).containsExactlyInAnyOrderElementsOf(LAYERS);
        for (int layer = 0; layer + 1 < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new))
                    .check(IMPL);
        }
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
                .check(IMPL);
    }

    @Test
    void chunkDataReachesFilesOnlyThroughTheDiskInterface() {
        noClasses()
                .that()
                .resideOutsideOfPackage("chunklab.disk")
                .and()
                .haveNameNotMatching(
                        ".*\\.(WorldLock|DimensionFolder|StoreFolder|WorldFolder|OtherFormats|ServerProperties|UpgradeChecks)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, FileChannel.class)
                .check(IMPL);
    }
}
