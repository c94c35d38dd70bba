---Tells the player if copies of the items lack something.
---@param items Instance[]
return function(items)
  if tool:CanCopyWhole(items) then return end
  tool:Say("The copy leaves out what you cannot build, such as scripts or very long text.")
end
