#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>
struct Node { std::shared_ptr<Node> next; };
std::map<std::string, std::vector<int>> global{{"a long key that needs the heap", {1}}};
std::unique_ptr<int> owned(new int);
int main() {
    std::ios::sync_with_stdio(false);
    std::string word;
    std::getline(std::cin, word);
    std::vector<int> local(100);
    std::ofstream file("out.txt");
    try { throw std::runtime_error(word); } catch (const std::exception &) {}
    std::cout << "end" << std::endl;
    if (word == "exit") std::exit(0);
    if (word != "leak") return 0;
    new int;
    new long[3];
    auto node = std::make_shared<Node>();
    node->next = node;
    delete new char[2];
}
