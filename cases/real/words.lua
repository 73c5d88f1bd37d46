-- The compiler, patterns, a sort that calls back, the collector, and the longjmp of errors and coroutines.
local counts = {}
for word in ("a frame is a call that has not returned and a chain is its frames"):gmatch("%a+") do
  counts[word] = (counts[word] or 0) + 1
end

local words = {}
for word in pairs(counts) do words[#words + 1] = word end
table.sort(words, function(one, other) return one < other end)

local lines = coroutine.wrap(function()
  for _, word in ipairs(words) do coroutine.yield(("%s %.3f"):format(word, math.log(counts[word] + 1))) end
end)
assert(lines() == "a 1.386")
assert(lines():gsub("%d", function(digit) return digit + 1 end) == "and 1.7104")

local succeeded, problem = pcall(function() return load("return nil + 1")() end)
assert(not succeeded and problem:find("arithmetic"))
collectgarbage()
