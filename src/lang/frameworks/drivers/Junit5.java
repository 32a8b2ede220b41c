package markwell.tests;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;

/** Runs the tests in the classes that its arguments name, on the platform of JUnit 5. */
final class Junit5 implements TestExecutionListener {
    public static void main(String[] names) throws Exception {
        Set<String> wanted = Journal.open();
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String id : wanted) {
            selectors.add(DiscoverySelectors.selectUniqueId(id.substring(id.indexOf("::") + 2)));
        }
        for (String name : wanted.isEmpty() ? names : new String[0]) {
            selectors.add(DiscoverySelectors.selectClass(name));
        }
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.platform.discovery.listener.default", "logging")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        LauncherFactory.create().execute(request.build(), new Junit5());
        Journal.close();
    }

    /** The outermost class, and then the platform's own id. An engine has no class. */
    private static String id(TestIdentifier test) {
        List<UniqueId.Segment> parts = UniqueId.parse(test.getUniqueId()).getSegments();
        String type = parts.size() > 1 ? parts.get(1).getValue().split("\\$")[0] : "";
        return type + "::" + test.getUniqueId();
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (!test.isTest()) {
            Journal.write("open", "id=" + id(test) + "/");
            return;
        }
        StringBuilder name = new StringBuilder();
        String own = "";
        for (UniqueId.Segment part : UniqueId.parse(test.getUniqueId()).getSegments()) {
            String value = part.getValue();
            if (value.startsWith("#")) {
                name.append('[').append(value.substring(1)).append(']');
            } else if (part.getType().equals("class") || part.getType().equals("runner")) {
                name.append(value.substring(value.lastIndexOf('.') + 1));
            } else if (!part.getType().equals("engine")) {
                own = value.split("\\(")[0];
                name.append('.').append(own);
            }
        }
        String shown = test.getDisplayName();
        String description = shown.equals(own) || shown.startsWith(own + "(") ? "" : shown;
        Annotation[] marks = new Annotation[0];
        try {
            marks = ((MethodSource) test.getSource().get()).getJavaMethod().getAnnotations();
        } catch (RuntimeException noMethod) {
            // A test that is made as the tests run has no annotations.
        }
        Journal.begin(id(test), name.toString(), description, marks);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        executionStarted(test);
        Journal.write("fail", "status=skipped");
        Journal.write("end");
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            Journal.write("fail", "status=skipped");
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(result.getThrowable().orElse(new AssertionError()));
        }
        Journal.write("end");
    }

    private static void fail(Throwable error) {
        if (error instanceof AssertionFailedError && ((AssertionFailedError) error).isExpectedDefined()) {
            AssertionFailedError wrong = (AssertionFailedError) error;
            String expected = wrong.getExpected().getStringRepresentation();
            Journal.fail(error, "expected=" + expected, "actual=" + wrong.getActual().getStringRepresentation());
        } else {
            Journal.fail(error);
        }
    }
}
