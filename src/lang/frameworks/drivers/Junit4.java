package markwell.tests;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Suite;

/** Runs the JUnit 4 tests in the classes that its arguments name. */
final class Junit4 extends RunListener {
    private final String outermost;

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
                        Request.aClass(tests).filterWith(filter).getRunner().run(notifier);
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

    private String id(Description test) {
        return Journal.clean(outermost + "::" + test.getDisplayName());
    }

    private Filter filter(Set<String> wanted) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                boolean isWanted = wanted.isEmpty() || wanted.contains(id(description));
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
        Journal.begin(id(test), name, "", test.getAnnotations().toArray(new Annotation[0]));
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
