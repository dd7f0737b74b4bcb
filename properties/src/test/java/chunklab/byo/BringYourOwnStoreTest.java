package chunklab.byo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.crash.StoreInvariants;
import chunklab.disk.DiskFile;
import chunklab.harness.SeedHook;
import chunklab.harness.Tried;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class BringYourOwnStoreTest {
    /** The planted bug: one sync for the record and its entry together. */
    private static final StoreInvariants.Opener HASTY = (disk, folder) -> new AppendingStore(disk, folder) {
        @Override
        void syncRecord(DiskFile file) {}
    };

    @Test
    void aCarefulStoreKeepsItsPromise() {
        Tried.count(StoreInvariants.explore(AppendingStore::new, SeedHook.seed(), 200), Tried.CRASH_STATE);
    }

    @Test
    void aMissingSyncIsCaughtInOneWriteWithALineThatReplaysIt() {
        String error =
                catchThrowable(() -> StoreInvariants.checkAll(HASTY, 1, 200)).getMessage();
        assertThat(error).containsOnlyOnce("The caller stores").contains("writes the header", "The power fails");

        String scenario = error.substring(error.indexOf('"') + 1, error.lastIndexOf('"'));
        assertThatThrownBy(() -> StoreInvariants.replay(HASTY, scenario)).hasMessage(error);
        StoreInvariants.replay(AppendingStore::new, scenario);
    }

    @Test
    void aStoreCannotPassByRefusingOrIgnoringEveryWrite() {
        StoreInvariants.Store refusing = (chunk, payload) -> {
            throw new IOException("no");
        };
        assertThatThrownBy(() -> StoreInvariants.checkAll((disk, folder) -> refusing, 1, 1))
                .hasMessageContaining("refuses");
        assertThatThrownBy(() -> StoreInvariants.checkAll((disk, folder) -> (chunk, payload) -> {}, 1, 1))
                .hasMessageContaining("Verdict: ");
    }
}
