// An engine that plays as the bundled `greedy` does. To make it your own, change score().
//
//     g++ -std=c++17 -O2 -o counter counter.cpp
//     hackenbush-tui plugins check counter.engine.toml

#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct Stone {
    std::string name;
    int from, to;  // Joints. Joint 0 is the ground.
    std::string color;
};
using Stones = std::vector<Stone>;

// The parts that stand after `taken` is gone. Parts meet only at the ground.
std::vector<Stones> parts_after(const Stones& stones, const Stone& taken) {
    std::map<int, std::vector<const Stone*>> at_joint;
    for (const Stone& stone : stones)
        for (int joint : {stone.from, stone.to}) at_joint[joint].push_back(&stone);

    std::vector<Stones> parts;
    std::set<const Stone*> seen = {&taken};
    for (const Stone* foot : at_joint[0]) {
        if (!seen.insert(foot).second) continue;
        Stones part = {*foot};
        for (size_t i = 0; i < part.size(); ++i)
            for (int joint : {part[i].from, part[i].to})
                if (joint != 0)
                    for (const Stone* next : at_joint[joint])
                        if (seen.insert(next).second) part.push_back(*next);
        parts.push_back(part);
    }
    return parts;
}

// Whether a part is a row of two stones, both mine. Its first stone is on the ground.
bool is_pair(const Stones& part, const std::string& me) {
    if (part.size() != 2 || part[0].color != me || part[1].color != me) return false;
    return part[1].from != 0 && part[1].to != 0 && part[1].from != part[1].to;
}

// My stones less my opponent's, except that a pair counts 1/2.
double score(const std::vector<Stones>& parts, const std::string& me) {
    double total = 0;
    for (const Stones& part : parts) {
        for (const Stone& stone : part)
            if (stone.color != "neutral") total += stone.color == me ? 1 : -1;
        if (is_pair(part, me)) total -= 1.5;
    }
    return total;
}

void make_move(const Stones& stones, const std::string& me) {
    const Stone* best = nullptr;
    double best_score = 0;
    for (const Stone& stone : stones) {
        if (stone.color != me && stone.color != "neutral") continue;
        double left = score(parts_after(stones, stone), me);
        if (!best || left > best_score) {
            best = &stone;
            best_score = left;
        }
    }
    // std::endl flushes the line. After a bare "\n", the app might never get it.
    std::cout << "move " << best->name << " This leaves a count of " << best_score << "."
              << std::endl;
}

int main() {
    Stones stones;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string command;
        words >> command;
        if (command == "hackenbush") {
            std::cout << "ready" << std::endl;
        } else if (command == "position") {
            size_t count;
            words >> count;
            stones.resize(count);
            for (Stone& stone : stones) {
                std::getline(std::cin, line);
                std::istringstream(line) >> stone.name >> stone.from >> stone.to >> stone.color;
            }
        } else if (command == "go") {
            std::string me;
            words >> me;  // The milliseconds and a seed follow.
            make_move(stones, me);
        } else if (command == "quit") {
            break;
        }
    }
}
