package chunklab.tune.model;

import java.util.HashMap;
import java.util.Map;

/** Cost profiles in which only the named steps cost anything. */
final class Profiles {
    private Profiles() {}

    static CostProfile of(Map<String, CostProfile.Cost> costs) {
        Map<String, CostProfile.Cost> steps = new HashMap<>(costs);
        CostProfile.builtIn()
                .steps()
                .keySet()
                .forEach(step -> steps.putIfAbsent(step, new CostProfile.Cost(0, 0, 0, 0)));
        return new CostProfile(1, "test", false, steps);
    }

    static CostProfile fixed(Map<String, Double> millis) {
        Map<String, CostProfile.Cost> costs = new HashMap<>();
        millis.forEach((step, ms) -> costs.put(step, new CostProfile.Cost(ms, 0, ms, ms)));
        return of(costs);
    }
}
