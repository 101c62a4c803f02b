import java.io.BufferedReader;
import java.io.InputStreamReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

/** Runs Weka's J48 for the scripts here. A request is a line of tab-separated fields, and its answer ends in END. */
public class J48Peer {
    static Instances read(String path) throws Exception {
        Instances data = DataSource.read(path);
        data.setClassIndex(data.numAttributes() - 1);
        return data;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; System.out.println("END")) {
            String[] fields = line.split("\t", -1);
            Instances data = read(fields[1]);
            if (fields[0].equals("time")) { // time FILE RUNS: the seconds of each fit
                for (int run = 0; run < Integer.parseInt(fields[2]); run++) {
                    long start = System.nanoTime();
                    new J48().buildClassifier(data);
                    System.out.println((System.nanoTime() - start) / 1e9);
                }
            } else { // tree FILE PROBES OPTIONS: the tree, then each probe's probabilities
                J48 tree = new J48();
                tree.setOptions(Utils.splitOptions(fields[3]));
                tree.buildClassifier(data);
                System.out.println(tree + "PROBES");
                for (var probe : read(fields[2])) {
                    System.out.println(java.util.Arrays.toString(tree.distributionForInstance(probe)));
                }
            }
        }
    }
}
