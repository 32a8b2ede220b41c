package markwell.tests;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Suite;

/** Runs the JUnit 4 tests in the classes that its arguments name. */
final class Junit4 extends RunListener {
    private final String outermost;
    /** The ids of the tests that have yet to start. Several tests can have one description. */
    private final Map<Description, Deque<String>> ids = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    private Junit4(String outermost) {
        this.outermost = outermost;
    }

    public static void main(String[] names) throws Exception {
        Set<String> wanted = Journal.open();
        for (String name : names) {
            Class<?> tests = Class.forName(name, false, Junit4.class.getClassLoader());
            Junit4 listener = new Junit4(name);
            Filter filter = listener.filter(wanted);
            boolean isWanted = wanted.isEmpty();
            for (String id : wanted) {
                isWanted |= id.startsWith(name + "::");
            }
            if (isWanted) {
                Journal.write("open", "id=" + name + "::");
                try {
                    if (holdsTests(tests)) {
                        RunNotifier notifier = new RunNotifier();
                        notifier.addListener(listener);
                        Runner runner = Request.aClass(tests).getRunner();
                        listener.number(runner.getDescription());
                        Request.runner(runner).filterWith(filter).getRunner().run(notifier);
                    }
                } catch (Throwable error) {
                    Journal.fail(error);
                }
                Journal.write("end");
            }
        }
        Journal.close();
    }

    /** A class that only lists other classes would run their tests twice. */
    private static boolean holdsTests(Class<?> type) {
        RunWith runner = type.getAnnotation(RunWith.class);
        if (Modifier.isAbstract(type.getModifiers()) || runner != null) {
            return runner != null && runner.value() != Suite.class;
        }
        for (Method method : type.getMethods()) {
            if (method.isAnnotationPresent(Test.class)) {
                return true;
            }
        }
        return junit.framework.TestCase.class.isAssignableFrom(type);
    }

    /** A parameter in a name can be printed by the student's code, so its position stands for it. */
    private void number(Description test) {
        test.getChildren().forEach(this::number);
        if (test.isTest()) {
            ids.computeIfAbsent(test, it -> new ArrayDeque<>()).add(newId(test));
        }
    }

    private String newId(Description test) {
        String method = String.valueOf(test.getMethodName()).split("\\[", -1)[0];
        String name = Journal.clean(outermost + "::" + method + "(" + test.getClassName() + ")");
        int count = counts.merge(name, 1, Integer::sum);
        return count == 1 ? name : name + "[" + count + "]";
    }

    private Filter filter(Set<String> wanted) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                boolean isWanted = wanted.isEmpty();
                for (String id : ids.getOrDefault(description, new ArrayDeque<>())) {
                    isWanted |= wanted.contains(id);
                }
                for (Description inner : description.getChildren()) {
                    isWanted |= shouldRun(inner);
                }
                return isWanted;
            }

            @Override
            public String describe() {
                return "the listed tests";
            }
        };
    }

    @Override
    public void testStarted(Description test) {
        String type = test.getClassName();
        String name = type.substring(type.lastIndexOf('.') + 1) + "." + test.getMethodName();
        String id = ids.getOrDefault(test, new ArrayDeque<>()).poll();
        Journal.begin(id == null ? newId(test) : id, name, "", test.getAnnotations().toArray(new Annotation[0]));
    }

    @Override
    public void testFinished(Description test) {
        Journal.write("end");
    }

    @Override
    public void testFailure(Failure failure) {
        if (failure.getException() instanceof org.junit.ComparisonFailure) {
            org.junit.ComparisonFailure error = (org.junit.ComparisonFailure) failure.getException();
            Journal.fail(error, "expected=" + error.getExpected(), "actual=" + error.getActual());
        } else {
            Journal.fail(failure.getException());
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        Journal.write("fail", "status=skipped");
    }

    @Override
    public void testIgnored(Description test) {
        testStarted(test);
        Journal.write("fail", "status=skipped");
        Journal.write("end");
    }
}
